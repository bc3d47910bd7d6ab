"""Coalition games as dicts and functions."""

import itertools
import math
import random
from fractions import Fraction
from typing import Any

import pandas as pd
import pytest

import whowins as ww
from whowins import _keys


def gloves(members: frozenset[str]) -> int:
    return min('A' in members, len(members & {'B', 'C'}))


@pytest.mark.parametrize(
    'game, players',
    [
        (gloves, ['A', 'B', 'C']),
        ({('A', 'B'): 1, frozenset('CA'): 1.0, 'all': '1', 'else': 0}, None),
        (
            {(): 0, 'A': 0, ('B',): 0, 'C': 0, 'A, B': 1, 'A,C': 1, ('C', 'B'): 0, tuple('ABC'): 1},
            ['A', 'B', 'C'],
        ),
    ],
)
def test_each_form_gives_the_glove_market(game: object, players: list[str] | None) -> None:
    result = ww.solve(game, players=players)
    assert result.players == ('A', 'B', 'C')
    assert result.value == (Fraction(2, 3), Fraction(1, 6), Fraction(1, 6))
    assert ww.solve(game, players=players, concept='nucleolus').value == (1, 0, 0)


def test_a_random_function_has_the_mean_of_its_marginal_worths() -> None:
    draw = random.Random(1)
    players = [3, 'all', 'say "a, b": #1', (1, 2)]
    worths = {
        frozenset(members): Fraction(draw.randint(-9, 9), 7) * size
        for size in range(5)
        for members in itertools.combinations(players, size)
    }
    means = dict.fromkeys(players, Fraction(0))
    for order in itertools.permutations(players):
        for place, player in enumerate(order):
            before = frozenset(order[:place])
            means[player] += (worths[before | {player}] - worths[before]) / math.factorial(4)
    assert ww.solve(worths.get, players=players).value == tuple(means.values())


def test_costs() -> None:
    result = ww.solve(max, players=[8, 11, 13], costs=True, concept='core')
    assert result.ranges[2] == (2, 13)
    assert result.keys() <= _keys.AnswerKeys.__annotations__.keys()


@pytest.mark.parametrize('weights', [[50, 49, 1], {'P1': 50, 'P2': 49, 'P3': 1}, pd.Series([50, 49, 1])])
def test_voters(weights: object) -> None:
    result = ww.solve(weights, quota=51, concept='banzhaf')
    assert result.swings == (3, 1, 1)
    assert result.keys() <= _keys.AnswerKeys.__annotations__.keys()


@pytest.mark.parametrize(
    'game, keywords, words',
    [
        (gloves, {}, 'players='),
        ({}, {}, 'no player'),
        ({'A': 1, 'B': 1}, {}, "'A, B' is left out"),
        ({'A': 0, 'B': 0, 'AB': 1, 'else': 0}, {}, r"\('A', 'B'\)"),
        ({('A', 'B'): 1, ('B', 'A'): 2}, {}, 'twice'),
        ({'A': None}, {}, '"A": None is not a number'),
        ({'A': 1}, {'players': ['B']}, 'not a player'),
        (lambda members: None, {'players': ['A']}, 'not a number'),
        (len, {'players': range(99)}, 'limit of 20'),
        ({('A', 'B'): 1}, {'quota': 1}, 'weight'),
        ([1, 2], {'quota': 4}, 'out of reach'),
        ([1, 2], {'quota': '51%'}, 'share'),
        ('glove', {'costs': True}, 'costs='),
        ([[1]], {'costs': True}, 'costs='),
        ('glove', {'quota': 1}, 'quota='),
        ({'row': [1, 2]}, {}, 'not a number'),
    ],
)
def test_a_mistake_is_named(game: object, keywords: dict[str, Any], words: str) -> None:
    with pytest.raises(ww.Error, match=words):
        ww.solve(game, **keywords)
