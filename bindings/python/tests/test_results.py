"""Results as Python values, sessions, and errors."""

import copy
import json
import pickle
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pandas as pd
import pytest
from games import Marbles

import whowins as ww


def test_keys_are_attributes_and_items() -> None:
    result = ww.solve('pim', params={'n': 2})
    assert result.move == result['move'] == 'take(2)'
    assert result.moves[1] == {'move': 'take(2)', 'value': (1, 0), 'best': True}
    assert type(result.value[0]) is Fraction and type(result.moves_to_end) is int
    assert result.parameters == {'n': 2}
    assert 'outcome' in dir(result) and result.get('tie') is None
    with pytest.raises(AttributeError, match='the keys are .*outcome'):
        result.tie


def test_a_bounded_value_holds_the_exact_one() -> None:
    exact, bounded = (
        ww.solve('pig', params={'goal': 6}, exact=is_exact, approx=not is_exact).value[0]
        for is_exact in (True, False)
    )
    assert isinstance(bounded, ww.Bounded)
    assert (
        bounded.low <= exact <= bounded.high and bounded.low <= bounded <= bounded.high < bounded.low + 2e-9
    )


def test_a_linear_value() -> None:
    worth = ww.roulette('black', stake='x', bonus=19).value[0]
    assert isinstance(worth, ww.Linear)
    assert worth.terms == {'x': Fraction(-1, 19)} and worth.constant == 9 and worth.at(x=38) == 7
    assert str(worth) == '-1/19*x + 9'


def test_numbers_may_be_longer_than_python_reads_in_decimal() -> None:
    huge = 10**5000
    heaps = ww.nim(huge, 1)
    assert (heaps.heaps, heaps.grundy, heaps.winning_moves[0].take) == ((huge, 1), huge + 1, huge - 1)
    assert '9' * 5000 in repr(heaps.winning_moves[0])
    assert ww.solve([[huge, 0], [0, 1]]).value[0] == Fraction(huge, huge + 1)


def test_a_name_that_looks_like_a_number_stays_text() -> None:
    assert ww.solve(text='players P\nP\n  "1/2": 3\n  "7": 1\n', from_='tree').move == '1/2'


def test_frames() -> None:
    sweep = ww.solve('pim', params={'n': range(1, 9)}).frame()
    assert list(sweep[sweep['outcome'] == 'loss']['n']) == [4, 8]
    table = ww.solve('pim', params={'n': 3}, table=True)
    assert list(table.frame()['marbles']) == [3, 2, 1, 1]  # Either player may face the last one.
    assert list(table.frame('moves')['best']) == [False, False, True]
    assert list(ww.nim(rule='kayles', up_to=6).frame()['grundy']) == [0, 1, 2, 3, 1, 4, 3]
    with pytest.raises(ww.InputError, match='its tables: moves, table'):
        table.frame('players')


def test_save_chooses_by_extension(tmp_path: Path) -> None:
    result = ww.solve('pim', params={'n': 3})
    starts = {
        'html': '<!DOCTYPE',
        'md': '# pim',
        'tex': '\\documentclass',
        'svg': '<svg',
        'dot': 'digraph',
        'csv': 'marbles,',
        'json': '{',
        'TXT': 'pim (n=3)',
    }
    for extension, start in starts.items():
        result.save(tmp_path / f'pim.{extension}')
        assert start in (tmp_path / f'pim.{extension}').read_text()[:200]
    with pytest.raises(ww.InputError, match='cannot tell the format'):
        result.save(tmp_path / 'pim.pdf')
    assert len(list(tmp_path.iterdir())) == len(starts)


def test_save_spares_the_input(tmp_path: Path) -> None:
    path = tmp_path / 'game.txt'
    path.write_text('1 2\n3 4\n')
    with pytest.raises(ww.InputError, match='the input itself'):
        ww.solve(path).save(path)


def test_a_notebook_gets_tables_and_a_picture_in_which_names_stay_text() -> None:
    result = ww.solve(pd.DataFrame([[2, -3], [-3, 4]], ['<script>', '</section>']))
    html = result._repr_html_() or ''
    assert '<table' in html and '<svg' in html and '<summary>Worked solution' in html
    assert '<script>' not in html and 'NFG' not in html and html.count('<section') == html.count('</section>')
    assert ElementTree.fromstring(result.picture()).tag.endswith('svg')


@pytest.mark.parametrize(
    'solve',
    [
        lambda: ww.solve([[2, -3], [-3, 4]]),
        lambda: ww.solve('pig', params={'goal': 6}, approx=True),
        lambda: ww.roulette('red', stake='x'),
        lambda: ww.nim(10**5000, 3),
        lambda: ww.solve(Marbles()),
    ],
)
def test_a_pickled_result_does_all_that_the_first_did(solve: Callable[[], ww.Result]) -> None:
    result = solve()
    for other in pickle.loads(pickle.dumps(result)), copy.deepcopy(result):
        assert other == result and repr(other) == repr(result) and other.json() == result.json()
        assert list(map(type, other.value)) == list(map(type, result.value))
        assert other.explain() == result.explain() and other.verify()
        assert pickle.loads(pickle.dumps(other)) == result


def test_a_pickled_result_neither_reads_nor_writes_its_files_again(tmp_path: Path) -> None:
    (tmp_path / 'game.csv').write_text('2,-3\n-3,4\n')
    result = ww.solve(tmp_path / 'game.csv', diagram=tmp_path / 'game.svg')
    for path in tmp_path.iterdir():
        path.unlink()
    assert '-1/12' in pickle.loads(pickle.dumps(result)).explain()
    assert not list(tmp_path.iterdir())


def test_the_result_of_a_local_class_is_pickled_without_it() -> None:
    class Local(Marbles):
        pass

    result = pickle.loads(pickle.dumps(ww.solve(Local())))
    assert result.move == 'take(2)' and 'Max wins' in repr(result)
    with pytest.raises(ww.UnsupportedError, match='top of a module'):
        result.explain()


def test_a_session() -> None:
    game = ww.play('pim', params={'n': 10})
    assert (game.moves, game.variables['marbles']) == (('take(1)', 'take(2)', 'take(3)'), 10)
    assert 'take(2)' in game.hint()
    with pytest.raises(ww.InputError):
        game.play(4)
    game.play(1)
    assert game.variables['marbles'] == 8 and game.mistakes[0].move == 'take(1)'
    game.undo()
    while not game.over:
        game.play(game.values().move)
    assert (game.value, game.mistakes) == ((1, 0), ())


def test_a_seed_repeats_a_game() -> None:
    first = ww.play('kuhn-poker', as_='Second')
    assert ww.play('kuhn-poker', as_='Second', seed=first.seed).state() == first.state()
    assert ww.nim(3, 4, play=True).variables['heaps'] == (3, 4)


def test_an_error_has_its_place_and_survives_pickling() -> None:
    with pytest.raises(ValueError) as caught:
        ww.solve(text='players A, B\nstate x: 0..3 = y\n')
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert isinstance(error, ww.InputError)
        assert (error.message, error.file, error.line, error.column) == ("unknown name 'y'", '<text>', 2, 17)
        assert error.hint and str(error).startswith('<text>:2:17')


def test_each_status_has_its_exception() -> None:
    with pytest.raises(ww.LimitError, match='--memory is memory='):
        ww.solve('connect-four', params={'columns': 6, 'rows': 5}, method='all', memory='2M')
    with pytest.raises(ww.UnsupportedError, match='recall'):
        ww.solve(
            text='EFG 2 R "" { "P" }\np "" 1 1 "" { "a" "b" } 0\np "" 1 2 "" { "c" "d" } 0\n'
            't "" 0\nt "" 0\np "" 1 2 "" { "c" "d" } 0\nt "" 0\nt "" 0\n'
        )


def test_a_warning_of_the_core_is_a_python_warning() -> None:
    with pytest.warns(ww.InputWarning, match='seen'):
        result = ww.blackjack(hand=[10, 9], dealer=7, decks='infinite', seen=[5])
    assert json.loads(result.json())['warnings'] == list(result.warnings)


@pytest.mark.parametrize(
    'game, keywords, kind, words',
    [
        (['pim'], {'n': 21}, TypeError, r"params=\{'n': 21\}"),
        (['pim'], {'treads': 1}, TypeError, "'threads'"),
        ([], {}, TypeError, 'needs one game'),
        (['pim'], {'text': ''}, TypeError, 'needs one game'),
        (['pim', 21], {}, TypeError, 'params'),
        ([None], {}, TypeError, 'not a game'),
        ([b'pim'], {}, TypeError, 'not a game'),
        ([Marbles], {}, TypeError, r'Marbles\(\)'),
        (['pim'], {'exact': 'no'}, TypeError, 'True or False'),
        (['pim'], {'threads': True}, TypeError, 'threads'),
        (['pim'], {'params': [1]}, TypeError, 'dict'),
        (['pim'], {'progress': 1}, TypeError, 'progress'),
        (['pim'], {'params': {'n': None}}, TypeError, 'None'),
        (['pim'], {'params': {'n=1': 2}}, ww.InputError, 'name'),
        (['pim'], {'params': {'n': range(9, 1)}}, ww.InputError, 'is empty'),
        (['pim'], {'threads': 0}, ww.InputError, 'from 1'),
        ([[[1]]], {'players': 'AB'}, TypeError, 'list'),
        (['pim'], {'players': ['A']}, ww.InputError, 'players='),
        (['pin'], {}, ww.InputError, 'pi[mg]'),
        (['pim\0.game'], {}, ww.InputError, 'null'),
        ([], {'text': '\ud800'}, ww.InputError, 'Unicode'),
        (['pim'], {'after': iter(int, 1)}, ww.LimitError, 'items'),
        ([[[1]]], {'comma': 'pair'}, ww.InputError, 'file'),
        ([[[1]]], {'at': 'x=1'}, ww.InputError, 'a matrix'),
        ([Marbles()], {'threads': 2}, ww.InputError, 'one thread'),
        ([Marbles()], {'after': 1}, ww.InputError, 'code'),
    ],
)
def test_a_bad_call_is_explained(
    game: list[Any], keywords: dict[str, Any], kind: type[Exception], words: str
) -> None:
    with pytest.raises(kind, match=words):
        ww.solve(*game, **keywords)


def test_the_flags_of_a_course() -> None:
    assert ww.solve('two-ply', alpha_beta=True).alpha_beta.cuts == 3
    assert ww.solve('pim', depth=2, estimate='marbles').estimate == (8, -8)
    assert ww.solve('pim', only_best=True).value == (0, 1)
    assert [row.value[0] for row in ww.solve('pim', params={'n': range(8, 1, -3)}).sweep] == [0, 1, 1]


def test_a_saved_solution_stands_for_its_rules(tmp_path: Path) -> None:
    first, second = tmp_path / 'a.solution', tmp_path / 'b.solution'
    ww.solve('connect-four', save=first, scratch=tmp_path / 'work')
    ww.solve('connect-four').save(second)
    assert first.read_bytes() == second.read_bytes()
    result = pickle.loads(pickle.dumps(ww.solve(first, after=['drop(0)'])))
    assert result.saved
    assert result.moves == ww.solve('connect-four', after=['drop(0)']).moves
    assert result.verify().verified
    first.write_bytes(second.read_bytes()[:-1])
    with pytest.raises(ww.InputError, match='damaged'):
        ww.play(first)
