"""Lists, arrays and DataFrames."""

import itertools
import random
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
import pytest

import whowins as ww

ROW = [[3, 0], [0, 2]]
COLUMN = [[2, 0], [0, 3]]
MIXED = ((Fraction(3, 5), Fraction(2, 5)), (Fraction(2, 5), Fraction(3, 5)))


def read_as(cell: object) -> Any:
    first, second = ww.solve([[cell]]).value
    assert first == -second
    return first


@pytest.mark.parametrize(
    'cell, meant',
    [
        (-3, -3),
        (True, 1),
        (np.bool_(True), 1),
        (2**63, 2**63),
        (np.uint64(2**64 - 1), 2**64 - 1),
        (Fraction(-1, 7), Fraction(-1, 7)),
        (Decimal('0.1234567890123456789'), Fraction(1234567890123456789, 10**19)),
        ('2/3', Fraction(2, 3)),
        (' −1e3 ', -1000),
        ('58%', Fraction(29, 50)),
        (0.1, Fraction(1, 10)),
        (-2 / 3, Fraction(-2, 3)),
        (-0.0, 0),
        (1e22, 10**22),
        (1e-6, Fraction(1, 10**6)),
        (5e-324, Fraction(5, 10**324)),
        (0.1 + 0.2, Fraction('0.30000000000000004')),
        (123456.789012, Fraction('123456.789012')),
        (1e11 / 3, Fraction(10**11, 3)),
        (np.float64(1 / 3), Fraction(1, 3)),
        (np.float32(0.1), Fraction(1, 10)),
        (np.float32(2 / 3), Fraction(2, 3)),
        (np.float32(0.123456), Fraction('0.123456')),
        (np.float16(0.1), Fraction(1, 10)),
    ],
)
def test_a_cell_is_read_exactly(cell: object, meant: Fraction) -> None:
    assert read_as(cell) == meant


def test_a_float_is_the_simple_fraction_that_rounds_to_it_or_else_its_decimal() -> None:
    draw = random.Random(1)
    for _ in range(300):
        fraction = Fraction(draw.randint(-(10**7), 10**7), draw.randint(1, 10**6))
        assert read_as(float(fraction)) == fraction
        number = draw.uniform(-100, 100)
        nearest = Fraction(number).limit_denominator(10**6)
        assert read_as(number) == (nearest if float(nearest) == number else Fraction(repr(number)))


@pytest.mark.parametrize(
    'tables',
    [
        (ROW, COLUMN),
        (np.array(ROW), np.array(COLUMN, dtype=np.float32)),
        (np.asfortranarray(ROW), COLUMN),
        (pd.DataFrame(ROW), pd.DataFrame(COLUMN)),
        ([np.array(row) for row in ROW], tuple(map(tuple, COLUMN))),
        ([[(3, 2), (0, 0)], [(0, 0), (2, 3)]],),
        ([['(3, 2)', '0, 0'], ['[0,0]', '2, 3']],),
        (pd.DataFrame([[(3, 2), (0, 0)], [(0, 0), (2, 3)]]),),
    ],
)
def test_each_form_gives_the_same_game(tables: tuple[object, ...]) -> None:
    assert ww.solve(*tables).equilibria[2].strategies == MIXED


@pytest.mark.parametrize('shape', [(2, 3), (3, 1), (3, 2, 4), (2, 3, 2, 2)])
def test_each_axis_belongs_to_its_player(shape: tuple[int, ...]) -> None:
    draw = np.random.default_rng(len(shape))
    for _ in range(10):
        tables = [draw.integers(0, 3, shape) for _ in shape]
        best = [table == table.max(axis=player, keepdims=True) for player, table in enumerate(tables)]
        expected = {
            cell for cell in itertools.product(*map(range, shape)) if all(is_best[cell] for is_best in best)
        }
        forms: list[list[Any]] = [tables, [table.tolist() for table in tables]]
        if shape[0] != len(shape):
            forms.append([np.stack(tables, axis=-1)])
        for given in forms:
            found = ww.solve(*given, pure=True).equilibria
            assert {tuple(mix.index(1) for mix in each.strategies) for each in found} == expected


def test_a_frame_keeps_its_labels_whatever_they_look_like() -> None:
    rows, columns = ('1/2', 'say "hi" \\', '# é'), ('total', '2024')
    frame = pd.DataFrame([[1, 2], [3, 6], [0, 0]], pd.Index(rows, name='Me'), pd.Index(columns, name='You'))
    result = ww.solve(frame)
    assert (result.players, result.labels, result.saddle_points) == (
        ('Me', 'You'),
        (rows, columns),
        ((2, 1),),
    )
    assert ww.solve(ROW, COLUMN, players=['Ann', 'Bo']).players == ('Ann', 'Bo')


def test_a_frame_of_mixed_types_rounds_nothing() -> None:
    assert ww.solve(pd.DataFrame({'a': [-(2**60) - 1], 'b': [0.5]})).value[0] == -(2**60) - 1


def test_three_axes_that_may_be_two_tables_are_read_as_pairs_with_a_warning() -> None:
    with pytest.warns(ww.InputWarning, match=r'solve\(A, B\)') as caught:
        assert ww.solve([[[3, 2], [0, 0]], [[0, 0], [2, 3]]]).equilibria[2].strategies == MIXED
    assert caught[0].filename == __file__


def endless() -> list[Any]:
    nested: list[Any] = []
    nested.append(nested)
    return nested


@pytest.mark.parametrize(
    'tables, words',
    [
        (([],), 'empty'),
        (([[]],), 'empty'),
        ((np.zeros((0, 3)),), 'empty'),
        (([1, 2],), 'rows and columns'),
        (([[1, 2], [3]],), r'at \[1\] has 1'),
        (([[1, 2], 3],), r'at \[1\] is 3'),
        (([[1, 2], [3, float('nan')]],), r'at \[1\]\[1\]: nan'),
        ((ROW, [[0, np.inf], [0, 0]]), r'table 2 at \[0\]\[1\]'),
        (([[1, None]],), 'None is not a number'),
        (([[1j]],), 'not a number'),
        (([['1 2']],), 'not a number'),
        (([['1/0']],), 'not a number'),
        (([['1,000']],), 'comma'),
        (([[(1, 2), 3]],), 'is 3'),
        (([[1, (2, 3)]],), 'not a number'),
        (([[(1, 2), (3, 'x')]],), r'at \[0\]\[1\]\[1\]'),
        ((np.ma.masked_equal(np.array(ROW), 0),), 'not a number'),
        ((pd.DataFrame([[1, pd.NA]]),), 'not a number'),
        ((np.array([[1]], dtype='datetime64[ns]'),), 'not a number'),
        ((ROW, [[1, 2, 3], [4, 5, 6]]), '2 × 2, but table 2 is 2 × 3'),
        ((ROW, ROW, ROW), 'needs 3 axes'),
        (([np.array(ROW), np.array(COLUMN)],), r'solve\(A, B\)'),
        ((np.zeros((2, 3, 3)),), r'solve\(A, B\)'),
        ((pd.DataFrame(ROW, ['a', 'b']), pd.DataFrame(COLUMN, ['b', 'a'])), 'labels'),
        ((endless(),), 'nested'),
    ],
)
def test_a_bad_table_is_refused_with_its_place(tables: tuple[object, ...], words: str) -> None:
    with pytest.raises(ww.InputError, match=words):
        ww.solve(*tables)


@pytest.mark.parametrize(
    'table',
    [
        [['1e999999999']],
        [[Decimal('1e-999999999')]],
        [[10**100_001]],
        np.broadcast_to(1, (10**6, 10**6)),
        [range(10**12)],
    ],
    ids=['text', 'decimal', 'int', 'array', 'range'],
)
def test_a_table_past_the_limits_is_refused_at_once(table: object) -> None:
    with pytest.raises(ww.LimitError):
        ww.solve(table)
