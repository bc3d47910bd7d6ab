"""Writes a function for each command, and its stub, from the table in the compiled module.

usage: write_commands.py MODULE FUNCTIONS.py STUBS.pyi
"""

from __future__ import annotations

import importlib
import keyword
import re
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from whowins._core import CommandRow, OptionRow

HEADING = '''\
"""Written by bindings/python/tools/write_commands.py, from the table of commands."""
from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, Literal, SupportsFloat, SupportsIndex{more}

{calls}from ._game import Game
from ._progress import ProgressOption
from ._result import Result
from ._session import Session
from ._values import Linear

Path = str | os.PathLike[str]
Scalar = str | SupportsFloat | Decimal
Value = Scalar | Iterable[Any]
'''

TYPES = {
    'flag': 'bool',
    'count': 'SupportsIndex | float | str',
    'size': 'int | str',
    'amount': 'Scalar | Linear',
    'text': 'Value',
    'input': 'Value | Path',
    'output': 'Path',
}
RETURNS = {'play': 'Session', 'convert': 'None'}

GAME = (
    'The name of a built-in example, a path, a table (lists, an array or a DataFrame), a table for each '
    'player, or an instance of a class derived from Game'
)
# What the table's help cannot say, since it speaks of the command line.
IN_PYTHON = {
    'after': 'Or a list of moves.',
    'at': "Or a dict, as in {'stones': 12, 'me': 'Min'}.",
    'explain': 'The result then prints it; its method explain() gives it at any time.',
    'json': 'The result then prints as JSON; its method json() gives that at any time.',
    'hand': 'Or a list.',
    'seen': 'Or a list, or a dict of counts.',
    'shoe': 'Or a list, or a dict of counts.',
    'strategy': "Or a list of probabilities, such a list for each player, or a result's strategies.",
    'take': 'Or a list, or a range.',
}


class Parameter(NamedTuple):
    name: str
    annotation: str
    meaning: str

    def declaration(self) -> str:
        if self.name.startswith('*'):
            return f'{self.name}: {self.annotation}'
        if self.annotation == 'bool':
            return f'{self.name}: bool = False'
        return f'{self.name}: {self.annotation} | None = None'


FOR_COALITIONS = [
    Parameter(
        'costs',
        'bool',
        'For coalitions, given as a dict of their worths or as a function of a frozenset of players: '
        'the numbers are costs to share.',
    ),
    Parameter(
        'quota',
        'Scalar',
        "The weight that wins a vote. The game is then a list or a dict of the voters' weights.",
    ),
]


def keyword_for(flag: str) -> str:
    name = flag.replace('-', '_')
    return name + '_' if keyword.iskeyword(name) else name


def parameter_for(option: OptionRow) -> Parameter:
    meaning = re.sub(r'--([a-z-]+) ?', lambda flag: f'{keyword_for(flag[1])}=', option['meaning']) + '.'
    if option['type'] == 'choice':
        annotation = f'Literal[{", ".join(map(repr, option["choices"]))}]'
        if 'yes' in option['choices']:
            annotation += ' | bool'
            meaning += ' True or False.'
        elif option['choices'][-1] not in meaning or option['choices'][0] not in meaning:
            meaning += f' One of {", ".join(map(repr, option["choices"]))}.'
    else:
        kind = 'output' if option['name'] == 'scratch' else option['type']
        annotation = TYPES[kind] + (' | bool' if option['may_be_empty'] else '')
    return Parameter(
        keyword_for(option['name']), annotation, f'{meaning} {IN_PYTHON.get(option["name"], "")}'
    )


def parameters_of(command: CommandRow) -> list[Parameter]:
    parameters = []
    if command['takes_game']:
        last = '; then the .csv, .nfg, .tree or .efg file to write.' if command['name'] == 'convert' else '.'
        parameters = [
            Parameter('*game', 'Path | Game | Any', GAME + last),
            Parameter('text', 'str | bytes', "The text of a game's file, in place of the game."),
            Parameter(
                'params', 'Mapping[str, Any]', "The game's own parameters, as in {'n': 21}. A range sweeps."
            ),
            Parameter('players', 'Iterable[Any]', "The players' names, for a game that has none of its own."),
        ]
        parameters += FOR_COALITIONS if command['name'] == 'solve' else []
    elif command['words']:
        parameters = [Parameter('*words', 'Value', command['words_help'] + '.')]
    return [
        *parameters,
        *map(parameter_for, command['options']),
        Parameter(
            'progress',
            'ProgressOption',
            'A function to call with each Progress; True to show it, or False to hide it (default: a '
            'notebook or a prompt shows work that lasts over a second).',
        ),
    ]


def signature(name: str, declarations: list[str], returns: str) -> str:
    star = [] if declarations[0].startswith('*') else ['*']
    lines = ''.join(f'    {declaration},\n' for declaration in (*star, *declarations))
    return f'def {name}(\n{lines}) -> {returns}:\n'


def docstring(command: CommandRow) -> str:
    lines = [f'    """{command["about"]}.', '', '    Args:']
    for parameter in parameters_of(command):
        lines += textwrap.wrap(
            f'{parameter.name}: {parameter.meaning}', 100, initial_indent=' ' * 8, subsequent_indent=' ' * 12
        )
    return '\n'.join([*lines, '    """\n'])


def may_play(command: CommandRow) -> bool:
    return any(option['name'] == 'play' for option in command['options'])


def function(command: CommandRow) -> str:
    name = command['name']
    declarations = [parameter.declaration() for parameter in parameters_of(command)]
    returns = 'Result | Session' if may_play(command) else RETURNS.get(name, 'Result')
    return (
        signature(name, [*declarations, '**unknown: object'], returns)
        + docstring(command)
        + f'    return _calls.run({name!r}, locals())\n'
    )


def stub(command: CommandRow) -> str:
    """Without `**unknown`, so that a type checker refuses a wrong keyword."""
    name = command['name']
    declarations = [parameter.declaration() for parameter in parameters_of(command)]
    if not may_play(command):
        return signature(name, declarations, RETURNS.get(name, 'Result')) + docstring(command)
    forms = {
        'play: Literal[False] = False': 'Result',
        'play: Literal[True]': 'Session',
        'play: bool': 'Result | Session',
    }
    return '\n\n'.join(
        '@overload\n'
        + signature(name, [play if each.startswith('play:') else each for each in declarations], returns)
        + docstring(command)
        for play, returns in forms.items()
    )


def main(module: str, functions: str, stubs: str) -> None:
    sys.path.insert(0, str(Path(module).parent))
    commands: list[CommandRow] = importlib.import_module('_core').commands()
    Path(functions).write_text(
        '\n\n'.join([HEADING.format(more='', calls='from . import _calls\n'), *map(function, commands)]),
        'utf-8',
    )
    Path(stubs).write_text(
        '\n\n'.join([HEADING.format(more=', overload', calls=''), *map(stub, commands)]), 'utf-8'
    )


if __name__ == '__main__':
    main(*sys.argv[1:])
