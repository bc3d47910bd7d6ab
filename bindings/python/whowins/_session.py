"""A game in play."""

from __future__ import annotations

from typing import Any

from ._keys import Amounts, AnswerKeys, Texts
from ._question import Question
from ._spelling import spell_list
from ._values import Record


class Values(AnswerKeys):
    """What each of your moves is worth, in `moves`. Its `move` is the best, unless best play is mixed."""

    def __repr__(self) -> str:
        return self.text.rstrip()


class Session:
    """A game against its solution. Between calls, either it is your turn or the game is over. It tells only
    what your player may know. A move that is refused changes nothing.

    Attributes:
        over: Whether the game has ended.
        moves: Your legal moves.
        text: The position in words.
        variables: The position's values.
        log: What you have seen happen; each entry has its `text`.
        mistakes: Your moves that lost value, the costliest first.
        value: Once the game is over, what each player got.
        seed: Give it to `play` for the same luck again.
    """

    opening: str
    players: Texts
    seat: str
    over: bool
    to_move: str
    value: Amounts
    text: str
    variables: Record
    moves: Texts
    log: tuple[Record, ...]
    mistakes: tuple[Record, ...]
    seed: int
    had_chance: bool
    warnings: Texts

    def __init__(self, question: Question) -> None:
        self._question = question
        self._state: Record | None = None

    def state(self) -> Record:
        """All the attributes as they are now, in a record that later moves leave alone."""
        state = self._state
        if state is None:
            state = self._state = self._question.ask('state')
        return state

    def play(self, move: object) -> None:
        """Makes your move, given in full or in a short form that fits only one; then the others reply."""
        self._change('play', spell_list(move))

    def undo(self) -> None:
        """Takes back your last move and the replies to it."""
        self._change('undo', '')

    def hint(self) -> str:
        """The best play, in a sentence."""
        return str(self._question.ask('hint'))

    def values(self) -> Values:
        """What each of your moves is worth."""
        return Values(self._question.ask('values'))

    def _change(self, step: str, argument: str) -> None:
        try:
            self._question.ask(step, argument)
        finally:
            self._state = None

    def __getattr__(self, key: str) -> Any:
        if key.startswith('_'):
            raise AttributeError(key)
        return getattr(self.state(), key)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.state()]

    def __repr__(self) -> str:
        own = [at for at, entry in enumerate(self.log) if entry.own]
        latest = max(own, default=0)
        news = ' '.join(entry.text for entry in self.log[latest:])
        return f'{news}\n{self.text}'.strip()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError('a game in play cannot be pickled or copied; its seed and your moves will replay it')
