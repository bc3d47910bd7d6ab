"""The functions and their keywords, against the command line."""

import inspect
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import whowins as ww
from whowins import _core, _keys


def program(*words: str, stdin: str = '') -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, '-m', 'whowins', *words], input=stdin, capture_output=True, text=True
    )


@pytest.mark.parametrize('command', [row['name'] for row in _core.commands()])
def test_each_flag_in_the_help_is_a_documented_keyword(command: str) -> None:
    function = getattr(ww, command)
    flags = set(re.findall(r'^  --([a-z0-9-]+)', program(command, '--help').stdout, re.MULTILINE)) - {'help'}
    keywords = {name.rstrip('_').replace('_', '-'): name for name in inspect.signature(function).parameters}
    assert flags and flags <= keywords.keys()
    assert all(f'{keywords[flag]}: ' in function.__doc__ for flag in flags)
    assert command in ww.__all__


CALLS: dict[str, Callable[[], ww.Result]] = {
    'solve pim n=21 --after take(2),take(1)': lambda: ww.solve(
        'pim', params={'n': np.int8(21)}, after=['take(2)', 'take(1)']
    ),
    'solve pim n=1..4': lambda: ww.solve('pim', params={'n': range(1, 5)}),
    'solve pim n=3 --table --explain --verify': lambda: ww.solve(
        'pim', params={'n': 3}, table=True, explain=True, verify=True
    ),
    'solve coin-row coins=[3,1,2]': lambda: ww.solve('coin-row', params={'coins': np.array([3, 1, 2])}),
    'solve pig goal=8 --at score=[5,2],points=2,me=Second --approx --memory 1G --threads 1': lambda: ww.solve(
        'pig',
        params={'goal': 8},
        at={'score': [5, 2], 'points': 2, 'me': 'Second'},
        approx=True,
        memory=2**30,
        threads=1,
    ),
    'solve coupon x=2/3 y=5': lambda: ww.solve('coupon', params={'x': 2 / 3, 'y': Fraction(5)}),
    'solve coupon': lambda: ww.solve('coupon', exact=False, all=False),
    'solve two-by-four --from matrix --all': lambda: ww.solve('two-by-four', from_='matrix', all=True),
    'nim 1000 --take 1,5,8 --misere': lambda: ww.nim(1000, take={1, 5, 8}, misere=True),
    'nim 3 10^30 --take 1..3': lambda: ww.nim([3, 10**30], take=range(1, 4)),
    'nim --octal 0.77 --up-to 9': lambda: ww.nim(octal=0.77, up_to=9),
    'nim 3 4 --stats': lambda: ww.nim(3, 4, stats=True),
    'blackjack --hand 8,8 --dealer 6 --das no --decks inf --double 10..11 --blackjack-pays 6:5': lambda: (
        ww.blackjack(
            hand=[8, 8],
            dealer=6,
            das=False,
            decks=float('inf'),
            double='10..11',
            blackjack_pays=Fraction(6, 5),
        )
    ),
    'blackjack --hand 10,7 --dealer 10 --shoe 6,6,6,8,8 --stake 10': lambda: ww.blackjack(
        hand=(10, 7), dealer=10, shoe={6: 3, 8: 2, 9: 0}, stake=10
    ),
    'blackjack --insurance --decks 1': lambda: ww.blackjack(insurance=True, decks=1),
    'blackjack --insurance --decks 1,2,infinite': lambda: ww.blackjack(
        insurance=True, decks=[1, 2, float('inf')]
    ),
    'blackjack --insurance --decks 1..3': lambda: ww.blackjack(insurance=True, decks=range(1, 4)),
    'roulette split:17,20 --wheel european --stake x': lambda: ww.roulette(
        'split', (17, 20), wheel='european', stake='x'
    ),
    'stats pim': lambda: ww.stats('pim'),
    'check two-by-four --strategy 1/3,2/3': lambda: ww.check('two-by-four', strategy=[1 / 3, 2 / 3]),
    'check two-by-four --strategy ;0,1,0,0': lambda: ww.check('two-by-four', strategy=[None, [0, 1, 0, 0]]),
    'examples pim': lambda: ww.examples('pim'),
}


@pytest.mark.parametrize('line', CALLS)
def test_a_call_answers_as_its_command_line_does(line: str) -> None:
    result = CALLS[line]()
    printed = program(*line.split(), '--json').stdout
    assert result.json() == printed
    assert list(result) == list(json.loads(printed))
    assert result.keys() <= _keys.AnswerKeys.__annotations__.keys()


def test_a_result_prints_what_the_command_line_does() -> None:
    assert f'{ww.solve("pim")}\n' == program('solve', 'pim').stdout
    assert f'{ww.solve("pim", explain=True)}\n' == program('solve', 'pim', '--explain').stdout
    assert f'{ww.examples()}\n' == program('examples').stdout
    assert json.loads(str(ww.solve('pim', json=True)))['kind'] == 'game'


def test_a_game_may_be_a_path_or_text(tmp_path: Path) -> None:
    text = ww.examples('pim').text
    path = tmp_path / os.fsdecode(b'p\xe9m \xff.game')
    path.write_text(text)
    indented = '\n' + ''.join(f'    {line}\n' for line in text.splitlines())
    results = [
        ww.solve(path),
        ww.solve(str(path)),
        ww.solve(text=text),
        ww.solve(text),
        ww.solve(text=indented),
        ww.solve(text=text.encode('utf-16')),
    ]
    assert {result.outcome for result in results} == {'loss'}  # 12 is a multiple of 4.


def test_convert_writes_what_solve_reads(tmp_path: Path) -> None:
    ww.convert('kuhn-poker', tmp_path / 'kuhn.efg')
    ww.convert([[2, -3], [-3, 4]], tmp_path / 'morra.csv')
    ww.convert(tmp_path / 'pim.tree', text=ww.examples('pim').text, params={'n': 5})
    values = [ww.solve(tmp_path / name).value[0] for name in ('kuhn.efg', 'morra.csv', 'pim.tree')]
    assert values == [Fraction(-1, 18), Fraction(-1, 12), 1]


def test_check_takes_the_strategies_of_a_result() -> None:
    poker, battle = ww.solve('kuhn-poker'), ww.solve('battle-of-the-sexes')
    assert ww.check('kuhn-poker', strategy=poker).optimal
    assert ww.check('kuhn-poker', strategy=poker.strategies).optimal
    assert ww.check('battle-of-the-sexes', strategy=battle).optimal
    assert ww.check('battle-of-the-sexes', strategy=battle.equilibria[2]).optimal
    assert not ww.check('battle-of-the-sexes', strategy=[[1, 0], [0, 1]]).optimal


def test_the_module_is_the_command_line() -> None:
    assert program('--version').stdout == f'whowins {ww.__version__}\n'
    assert program('check', 'two-by-four', '--strategy', '1,0').returncode == 1
    failed = program('solve', '-', stdin='1,2\n3\n')
    assert (failed.returncode, failed.stdout) == (2, '') and '<stdin>:2' in failed.stderr
    assert 'take(2)' in program('play', 'pim', 'n=2', stdin='hint\n').stdout


def test_a_type_checker_knows_the_keywords_and_keys(tmp_path: Path) -> None:
    from mypy import api

    script = tmp_path / 'script.py'
    script.write_text(
        'import whowins as ww\n'
        'ww.nim(5, play=True).undo()\n'
        'ww.solve("pim", exactly=True)\n'
        'ww.roulette("red", wheel="square")\n'
        'ww.stats("pim").positions.upper()\n'
    )
    report = api.run(
        [
            '--strict',
            '--cache-dir',
            os.devnull,
            '--no-site-packages',
            '--follow-imports=silent',
            str(script),
            str(Path(ww.__file__).parent),
        ]
    )[0]
    assert re.findall(r'script.py:(\d): error', report) == ['3', '4', '5']
