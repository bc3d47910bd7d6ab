"""From the arguments of a function to its question, and from the reply to what the function returns."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from ._coalitions import coalitions_text
from ._errors import InputError, InputWarning
from ._game import Game
from ._options import refuse_unknown, spell_options
from ._question import Question
from ._result import Result
from ._session import Session
from ._spelling import brief, encode, is_list, is_truth, items_of, spell_list, spell_parameters, spell_scalar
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
        # Keywords that only some forms of game take. Each is removed as it is used.
        self.unread = {
            name: value
            for name in ('players', 'costs', 'quota')
            if (value := arguments.get(name)) is not None and value is not False
        }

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
            raise TypeError(f'{self.command}() needs one game: a name, a path, tables, a Game, or text=')
        if text is not None:
            self._hold_text(text)
        elif isinstance(given[0], (str, os.PathLike, Game)):
            self._name_game(*given)
        elif isinstance(given[0], type) and issubclass(given[0], Game):
            raise TypeError(f'give an instance of the class, as in {self.command}({given[0].__name__}())')
        elif len(given) == 1 and (
            isinstance(given[0], Mapping) or callable(given[0]) or 'quota' in self.unread
        ):
            self._hold_coalitions(given[0])
        else:
            self._hold_tables(given)
        for name in self.unread:
            raise InputError(f'{name}= does not apply to this kind of game', 'leave it out')
        self.words += output
        if self.arguments['params'] is not None:
            self.words += spell_parameters(self.arguments['params'])

    def _players(self) -> list[Any] | None:
        players = self.unread.pop('players', None)
        if players is not None and not is_list(players):
            raise TypeError(f'players needs a list of names, not {brief(players)}')
        return None if players is None else items_of(players)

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
            raise TypeError(
                f'{self.command}() takes one game, and was also given {brief(more[0])}; '
                "parameters go in params={'n': 21}"
            )
        if not isinstance(game, Game):
            self.words.append(os.fsdecode(game))
        elif self.options.get('threads', b'1') == b'1':
            self.game = game
        else:
            raise InputError('a game written as a class runs on one thread', 'leave threads= out')

    def _refuse_options_for_files(self) -> None:
        for option in self.options.keys() & {'from', 'comma', 'names', 'sheet'}:
            raise InputError(f"'{option}' says how to read a file, and this game is not one", 'leave it out')

    def _hold_coalitions(self, game: object) -> None:
        self._refuse_options_for_files()
        costs = self.unread.pop('costs', False)
        if not is_truth(costs):
            raise TypeError(f'costs needs True or False, not {brief(costs)}')
        text = coalitions_text(game, self._players(), costs=costs, quota=self.unread.pop('quota', None))
        self._hold('<coalitions>', encode(text))
        self.options['from'] = b'coop'

    def _hold_tables(self, given: Sequence[Any]) -> None:
        for table in given:
            if not (is_list(table) or hasattr(table, '__array__')) or not hasattr(table, '__len__'):
                raise TypeError(
                    f'{brief(table)} is not a game: give a name, a path, lists, an array, a '
                    'DataFrame, or an instance of a class derived from whowins.Game'
                )
        self._refuse_options_for_files()
        tables = Tables(given, is_symmetric=self.options.get('concept', b'').strip().lower() == b'ess')
        text = tables.text(self._players())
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
        question = Question(
            self.command,
            list(map(encode, self.words)),
            self.options,
            texts=self.texts,
            game=self.game,
            is_tiny=self.is_tiny,
            progress=progress,
        )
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
