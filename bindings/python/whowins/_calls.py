"""From the arguments of a function to its question, and from the reply to what the function returns."""
from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from ._errors import InputError, InputWarning
from ._game import Game
from ._options import refuse_unknown, spell_options
from ._question import Question
from ._result import Result
from ._session import Session
from ._spelling import brief, encode, is_list, items_of, spell_list, spell_parameters, spell_scalar
from ._tables import Tables

TINY_TABLE_BYTES = 200  # Up to about 5 × 5, which is solved before a thread would have started.


class Call:
    """`arguments` has every parameter of the function by name, and in `unknown` any other keyword."""

    def __init__(self, command: str, arguments: Mapping[str, Any]) -> None:
        if arguments['unknown']:
            refuse_unknown(command, arguments['unknown'], 'params' in arguments)
        self.command = command
        self.arguments = arguments
        self.options = spell_options(command, arguments)
        self.words: list[str] = []
        self.texts: dict[bytes, bytes] = {}
        self.game: Game | None = None
        self.is_tiny = False
        self.warnings: list[str] = []

    def read_words(self) -> None:
        for word in self.arguments.get('words', ()):
            if self.command == 'nim' and is_list(word):
                self.words += map(spell_scalar, items_of(word))
            else:
                self.words.append(spell_list(word))

    def read_game(self) -> None:
        given = list(self.arguments['game'])
        output = [self._take_output(given)] if self.command == 'convert' else []
        text = self.arguments['text']
        if text is None and len(given) == 1 and isinstance(given[0], str) and '\n' in given[0]:
            text = given.pop()
        if (text is None) == (not given):
            raise TypeError(f"{self.command}() needs one game: a name, a path, tables, a Game, or text=")
        players = self._players()
        if text is not None:
            self._hold_text(text)
        elif isinstance(given[0], (str, os.PathLike, Game)):
            self._name_game(*given)
        else:
            self._hold_tables(given, players)
            players = None
        if players is not None:
            raise InputError('players= does not apply to a game that names its own', 'leave it out')
        self.words += output
        if self.arguments['params'] is not None:
            self.words += spell_parameters(self.arguments['params'])

    def _players(self) -> list[str] | None:
        players = self.arguments['players']
        if players is not None and not is_list(players):
            raise TypeError(f'players needs a list of names, not {brief(players)}')
        return None if players is None else [str(name) for name in items_of(players)]

    def _take_output(self, given: list[Any]) -> str:
        if not given or not isinstance(given[-1], (str, os.PathLike)):
            raise TypeError("convert() needs the file to write last, as in convert('kuhn-poker', 'kuhn.efg')")
        return os.fsdecode(given.pop())

    def _hold(self, name: str, text: bytes) -> None:
        self.words.append(name)
        self.texts[name.encode()] = text

    def _hold_text(self, text: object) -> None:
        if not isinstance(text, (str, bytes)):
            raise TypeError(f'text needs a str or bytes, not {brief(text)}')
        if isinstance(text, str) and text.lstrip('\n').startswith(' '):
            import textwrap

            # Rules that are indented with the code around them. The first cell of a table may be blank.
            text = textwrap.dedent(text)
        self._hold('<text>', encode(text) if isinstance(text, str) else text)

    def _name_game(self, game: str | os.PathLike[str] | Game, *more: object) -> None:
        if more:
            raise TypeError(f"{self.command}() takes one game, and was also given {brief(more[0])}; "
                            "parameters go in params={'n': 21}")
        if not isinstance(game, Game):
            self.words.append(os.fsdecode(game))
        elif self.options.get('threads', b'1') == b'1':
            self.game = game
        else:
            raise InputError('a game written as a class runs on one thread', 'leave threads= out')

    def _hold_tables(self, given: Sequence[Any], players: Sequence[str] | None) -> None:
        for table in given:
            if isinstance(table, type) and issubclass(table, Game):
                raise TypeError(f'give an instance of the class, as in {self.command}({table.__name__}())')
            if not (is_list(table) or hasattr(table, '__array__')) or not hasattr(table, '__len__'):
                raise TypeError(f'{brief(table)} is not a game: give a name, a path, lists, an array, a '
                                'DataFrame, or an instance of a class derived from whowins.Game')
        for option in self.options.keys() & {'from', 'comma', 'names', 'sheet'}:
            raise InputError(f"'{option}' says how to read a file, and does not apply to a table in Python",
                             'leave it out')
        tables = Tables(given, is_symmetric=self.options.get('concept', b'').strip().lower() == b'ess')
        text = tables.text(players)
        self._hold('<table>', text)
        self.warnings += tables.warnings
        self.is_tiny = len(text) <= TINY_TABLE_BYTES and 'threads' not in self.options

    def answer(self) -> Any:
        progress = self.arguments['progress']
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise TypeError(f'progress needs True, False or a function, not {brief(progress)}')
        shows_json = 'json' in self.options
        if 'json' in self.arguments and 'play' not in self.options:
            self.options['json'] = b''
        question = Question(self.command, list(map(encode, self.words)), self.options, texts=self.texts,
                            game=self.game, is_tiny=self.is_tiny, progress=progress)
        reply = question.ask('run')
        for warning in (*self.warnings, *reply['warnings']):
            warnings.warn(warning, InputWarning, stacklevel=4)
        if reply['is_session']:
            return Session(question)
        return reply['keys'] and Result(reply['keys'], reply['text'], question, shows_json)


def run(command: str, arguments: Mapping[str, Any]) -> Any:
    call = Call(command, arguments)
    if 'game' in arguments:
        call.read_game()
    else:
        call.read_words()
    return call.answer()
