"""Games written as Python classes."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from types import MethodType
from typing import Any

from ._errors import Error, InputError, LimitError
from ._spelling import MOST_ITEMS, brief, encode, is_list, items_of, to_fraction

# In the order of the core's enumerations.
SCORINGS = ('prize', 'earnings', 'zero_sum')
GOES_ON, WIN, LOSE, DRAW, END = range(5)


class Game:
    """A finite game of turns in which everyone sees everything. Derive from it, and pass an instance to
    `solve`, `stats` or `play`.

    A position is any hashable value, such as a tuple. Players count from 0. Each method must give the same
    answer whenever it is asked about the same position.

    Attributes:
        players: Their names.
        start: The first position, or a `chance` of several.
        scoring: 'prize' if a prize worth 1 is won, lost or shared; 'earnings' if each player keeps what they
            `earn`; 'zero_sum' if there are two players, and one loses what the other earns.
    """

    players: Sequence[str]
    start: Any
    scoring: str = 'prize'

    def mover(self, position: Any, /) -> int:
        """Whose turn it is. A game of one player need not define it."""
        raise InputError(
            f'{type(self).__name__} does not say whose turn it is',
            'define mover(self, position), which returns a player counted from 0',
        )

    def moves(self, position: Any, /) -> Iterable[tuple[object, Any]] | Mapping[Any, Any]:
        """Each legal move's name and result: a position, or an `Outcome`."""
        raise InputError(
            f'{type(self).__name__} has no moves',
            "define moves(self, position), which yields each move's name and result",
        )

    def stuck(self, position: Any, /) -> Any:
        """What happens where no move is legal: an ending, or a position to pass to."""
        raise InputError(
            f'no move is legal at {self.describe(position)}, and the game does not say what then',
            'define stuck(self, position), which returns an ending such as lose(player)',
        )

    def describe(self, position: Any, /) -> str:
        """The position in words, for tables, pictures and play."""
        return str(position)


class Outcome:
    """What `win`, `lose`, `draw`, `end`, `chance` and `earn` give: the result of a move that is more than a
    position."""


class Ending(Outcome):
    def __init__(self, kind: int, player: int = 0) -> None:
        self.kind = kind
        self.player = operator.index(player)


class Chance(Outcome):
    def __init__(self, branches: list[tuple[Fraction, Any]]) -> None:
        self.branches = branches


class Earning(Outcome):
    def __init__(self, amounts: tuple[Fraction, ...], result: Any) -> None:
        self.amounts = amounts
        self.result = result


def win(player: int) -> Outcome:
    """The game ends, and this player takes the prize."""
    return Ending(WIN, player)


def lose(player: int) -> Outcome:
    """The game ends, and the other players share the prize."""
    return Ending(LOSE, player)


def draw() -> Outcome:
    """The game ends, and all share the prize."""
    return Ending(DRAW)


def end() -> Outcome:
    """A game of earnings ends."""
    return Ending(END)


def chance(branches: Iterable[tuple[Any, Any]]) -> Outcome:
    """Chance picks among pairs of a probability and a result. The probabilities add to 1."""
    pairs = items_of(branches)
    for pair in pairs:
        if not isinstance(pair, (tuple, list)) or len(pair) != 2:
            raise InputError(f'chance() needs pairs of a probability and a result, not {brief(pair)}')
    read = [(to_fraction(probability), result) for probability, result in pairs]
    if any(probability < 0 for probability, _ in read):
        raise InputError('chance() was given a negative probability')
    if (total := sum(probability for probability, _ in read)) != 1:
        raise InputError(
            f'the probabilities of chance() add to {brief(float(total))}, and not exactly to 1',
            'floats that were computed may be rounded: use fractions.Fraction',
        )
    return Chance(read)


def earn(amounts: Iterable[Any], result: Any) -> Outcome:
    """Each player gets their amount, and then the result follows: a position, `end()` or a `chance`."""
    if not is_list(amounts):
        raise InputError(
            f'earn() needs an amount for each player, not {brief(amounts)}',
            'give a list, as in earn([5, -5], position)',
        )
    return Earning(tuple(map(to_fraction, items_of(amounts))), result)


Ratio = tuple[int, int]
# A probability, a position, an ending, the player that it names, and earnings.
Branch = tuple[Ratio, int, int, int, tuple[Ratio, ...]]

CERTAIN = (1, 1)
OVER = 0  # The number that stands for the position after a move that ends the game.


def setting(game: Game, name: str, example: str) -> Any:
    """An attribute, which may also be written as a method."""
    if not hasattr(type(game), name) and not hasattr(game, name):
        raise InputError(f"{type(game).__name__} has no '{name}'", f'set it in the class, as in {example}')
    value = getattr(game, name)
    return value() if isinstance(value, MethodType) else value


class Numbered:
    """A `Game` as the core sees it, with its positions numbered as they are met. All that the class gives is
    checked here or by the core, since the solver trusts it."""

    def __init__(self, game: Game) -> None:
        self._game = game
        players = setting(game, 'players', "players = ('Max', 'Min')")
        self._players = items_of(players) if is_list(players) else []
        if not all(isinstance(name, str) and name for name in self._players) or not self._players:
            raise InputError(f'players must be a list of names, not {brief(players)}')
        if len(set(self._players)) < len(self._players):
            raise InputError('two players have the same name')
        scoring = setting(game, 'scoring', '')
        if scoring not in SCORINGS:
            raise InputError(f'{brief(scoring)} is not a scoring', "choose 'prize', 'earnings' or 'zero_sum'")
        self._is_solitaire = len(self._players) == 1 and type(game).mover is Game.mover
        self._numbers: dict[Any, int] = {}
        self._positions: list[Any] = [None]
        self._fingerprints: list[int | None] = [None]

        # The core reads these.
        self.encoded_players = [encode(name) for name in self._players]
        self.scoring = SCORINGS.index(scoring)
        self.movers = [0]
        self.start = self._branches(setting(game, 'start', 'start = (10, 0)'), OVER)
        if any(kind != GOES_ON or earnings for _, _, kind, _, earnings in self.start):
            raise InputError('start must be a position, or a chance() of positions')

    def describe(self, number: int) -> bytes:
        return encode('the end' if number == OVER else str(self._game.describe(self._positions[number])))

    def turn(self, number: int) -> tuple[bool, tuple[tuple[bytes, tuple[Branch, ...]], ...]]:
        """Whether the mover is stuck, and each move's name and branches."""
        position = self._positions[number]
        try:
            moves = tuple(self._moves(position))
            if len(dict(moves)) < len(moves):
                raise InputError('two moves have the same name')
            turn = (False, moves) if moves else (True, ((b'pass', self._stuck(number)),))
            # The solver asks again to explain or to verify, and relies on the same answer.
            fingerprint = hash(turn)
            if self._fingerprints[number] not in (None, fingerprint):
                raise InputError(
                    'the moves have changed since they were last asked for',
                    'leave luck to chance(), and do not change a game that has been solved',
                )
        except Error as error:
            error._add_note(f'position: {brief(position)}')
            raise
        self._fingerprints[number] = fingerprint
        return turn

    def _moves(self, position: Any) -> Iterator[tuple[bytes, tuple[Branch, ...]]]:
        given: Any = self._game.moves(position)
        if not isinstance(given, Iterable):
            raise InputError(f'moves() gave {brief(given)}', "yield each move's name and result")
        pairs = iter(given.items() if isinstance(given, Mapping) else given)
        for pair in itertools.islice(pairs, MOST_ITEMS):
            if not isinstance(pair, (tuple, list)) or len(pair) != 2:
                raise InputError(
                    f'a move is a name and a result, not {brief(pair)}',
                    "write it as in: yield 'take(1)', (9, 1)",
                )
            yield encode(str(pair[0])), self._branches(pair[1], OVER)
        for _ in pairs:
            raise LimitError(f'a position has more than the limit of {MOST_ITEMS:,} moves')

    def _stuck(self, number: int) -> tuple[Branch, ...]:
        result = self._game.stuck(self._positions[number])
        if result is None:
            raise InputError('stuck() gave None', 'return an ending such as lose(player)')
        return self._branches(result, number)

    def _branches(self, result: Any, final: int) -> tuple[Branch, ...]:
        if not isinstance(result, Outcome):
            return ((CERTAIN, self._number(result), GOES_ON, 0, ()),)
        return tuple(self._flatten(result, final, Fraction(1), ()))

    def _flatten(
        self, result: Any, final: int, probability: Fraction, earned: tuple[Fraction, ...]
    ) -> Iterator[Branch]:
        if isinstance(result, Chance):
            for share, branch in result.branches:
                if share:
                    yield from self._flatten(branch, final, probability * share, earned)
        elif isinstance(result, Earning):
            self._check_earning(result.amounts)
            total = tuple(map(operator.add, earned, result.amounts)) if earned else result.amounts
            yield from self._flatten(result.result, final, probability, total)
        else:
            ratio = probability.as_integer_ratio()
            earnings = tuple(amount.as_integer_ratio() for amount in earned)
            if isinstance(result, Ending):
                self._check_ending(result)
                yield ratio, final, result.kind, result.player, earnings
            else:
                yield ratio, self._number(result), GOES_ON, 0, earnings

    def _check_earning(self, amounts: tuple[Fraction, ...]) -> None:
        if SCORINGS[self.scoring] == 'prize':
            raise InputError(
                'earn() does not fit a game for a prize', "set scoring = 'earnings' or 'zero_sum'"
            )
        if len(amounts) != len(self._players):
            raise InputError(
                f'earn() needs {len(self._players)} amounts, one for each player, and was given '
                f'{len(amounts)}'
            )

    def _check_ending(self, ending: Ending) -> None:
        if SCORINGS[self.scoring] == 'prize' and ending.kind == END:
            raise InputError(
                'end() does not fit a game for a prize',
                "use win(), lose() or draw(), or set scoring = 'earnings' or 'zero_sum'",
            )
        if SCORINGS[self.scoring] != 'prize' and ending.kind != END:
            raise InputError('a game of earnings has no prize to win, lose or draw', 'finish it with end()')
        self._player(ending.player, 'the ending names')

    def _player(self, player: Any, source: str) -> int:
        if not hasattr(player, '__index__') or not 0 <= player < len(self._players):
            raise InputError(
                f'{source} {brief(player)}, which is no player',
                f'the players are numbered from 0 to {len(self._players) - 1}',
            )
        return operator.index(player)

    def _number(self, position: Any) -> int:
        try:
            number = self._numbers.get(position)
        except TypeError as error:
            raise InputError(
                f'the position {brief(position)} cannot be hashed',
                'use tuples and frozensets in place of lists and sets',
            ) from error
        if number is None:
            mover = 0 if self._is_solitaire else self._player(self._game.mover(position), 'mover() gave')
            number = len(self._positions)
            # Ctrl-C may come between any two of these lines, so each first drops what such a call left.
            self.movers[number:] = [mover]
            self._fingerprints[number:] = [None]
            self._positions.append(position)
            self._numbers[position] = number
        return number
