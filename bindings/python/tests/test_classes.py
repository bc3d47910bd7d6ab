"""Games written as classes."""

import functools
import gc
import itertools
import random
import weakref
from fractions import Fraction
from typing import Any

import pytest
from games import Listed, Marbles, Moves, Pair, Rolls

import whowins as ww


@pytest.mark.parametrize('marbles', [1, 4, 10, 9000])
def test_a_multiple_of_four_loses(marbles: int) -> None:
    result = ww.solve(Marbles(marbles))
    assert result.outcome == ('win' if marbles % 4 else 'loss')
    assert marbles % 4 == 0 or result.move == f'take({marbles % 4})'


def test_chance_and_earnings() -> None:
    result = ww.solve(Rolls())
    assert result.value == (Fraction(14, 3),)  # One roll is worth 7/2, two 17/4, and three 14/3.
    assert result.verify()


def test_a_cycle() -> None:
    toss = {at: {'toss': ww.chance([(0.5, ww.win(at)), (0.5, 1 - at)])} for at in (0, 1)}
    assert ww.solve(Listed(toss)).value == (Fraction(2, 3), Fraction(1, 3))


def test_a_stuck_player_may_pass() -> None:
    result = ww.solve(Listed({1: {'finish': ww.draw()}}, stuck=lambda position: position + 1), verify=True)
    assert (result.outcome, result.line, result.verified) == ('draw', ('pass', 'finish'), True)


@pytest.mark.parametrize('seed', range(20))
def test_random_games_agree_with_plain_recursion(seed: int) -> None:
    draw = random.Random(seed)
    size = 12
    # Each move has two branches, of chances 1/3 and 2/3: what Even earns, and where play goes on.
    plan = {
        at: [
            [(draw.randint(-5, 5), draw.randint(at + 1, size)) for _ in range(2)]
            for _ in range(draw.randint(1, 3))
        ]
        for at in range(size)
    }
    chances = Fraction(1, 3), Fraction(2, 3)

    @functools.cache
    def worth(at: int) -> Fraction:
        values = [
            sum(share * (gain + worth(to)) for share, (gain, to) in zip(chances, move))
            for move in plan.get(at, ())
        ]
        return Fraction((min if at % 2 else max)(values, default=0))

    listed = {
        at: {
            index: ww.chance(zip(chances, (ww.earn([gain, -gain], to) for gain, to in move)))
            for index, move in enumerate(moves)
        }
        for at, moves in plan.items()
    }
    assert ww.solve(Listed(listed, scoring='zero_sum', stuck=lambda _: ww.end())).value == (
        worth(0),
        -worth(0),
    )


def test_stats_play_and_the_table() -> None:
    assert ww.stats(Marbles(4)).plays == 7  # The compositions of 4 into 1, 2 and 3.
    game = ww.play(Marbles(5))
    game.play('take(1)')
    game.play(game.values().move)
    assert game.over and game.value == (1, 0)
    assert ww.solve(Marbles(2), table=True).table[0].position['position'] == '(2, 0)'


@pytest.mark.parametrize(
    'game, words',
    [
        (ww.Game(), "no 'players'"),
        (Listed({}, players='AB'), 'list of names'),
        (Listed({}, players=()), 'names'),
        (Listed({}, players=('A', 'A')), 'same name'),
        (Listed({}, scoring='points'), 'not a scoring'),
        (Listed({}), 'define stuck'),
        (Listed({}, stuck=lambda _: None), 'gave None'),
        (Listed({0: None}), 'gave None'),
        (Listed({}, start=[1]), 'cannot be hashed'),
        (Listed({}, start=ww.win(0)), 'start must be a position'),
        (Listed({0: [1]}), 'a name and a result'),
        (Listed({0: [('a', 1), ('a', 2)]}), 'same name'),
        (Listed({0: {'a': ww.win(2)}}), 'no player'),
        (Listed({0: {'a': ww.lose(-1)}}), 'no player'),
        (Listed({}, mover=lambda _: 'Even'), 'no player'),
        (Listed({0: {'a': ww.end()}}), 'prize'),
        (Listed({0: {'a': ww.earn([1, 1], 1)}}), 'prize'),
        (Listed({0: {'a': ww.win(0)}}, scoring='earnings'), 'end()'),
        (Listed({0: {'a': ww.earn([1], ww.end())}}, scoring='earnings'), '2 amounts'),
        (Listed({0: {'a': ww.earn([1, 1], ww.end())}}, scoring='zero_sum'), 'not zero-sum'),
        (Listed({0: {'a': ww.draw()}}, players=['Even']), 'two players'),
    ],
)
def test_a_mistake_in_a_class_is_named(game: ww.Game, words: str) -> None:
    with pytest.raises(ww.InputError, match=words):
        ww.solve(game)


@pytest.mark.parametrize('branches', [[(0.5, 1), (0.4, 2)], [(2, 1), (-1, 2)], [], [1], [('half', 1)]])
def test_chance_checks_its_probabilities(branches: Any) -> None:
    with pytest.raises(ww.InputError):
        ww.chance(branches)


def test_an_error_names_the_position() -> None:
    with pytest.raises(ww.InputError) as caught:
        ww.solve(Listed({0: {'go': 7}, 7: {'a': ww.win(5)}}))
    assert caught.value.notes == ('position: 7',)


def test_an_exception_of_the_class_arrives_unchanged() -> None:
    mine = KeyError('mine')

    class Failing(Marbles):
        def moves(self, position: Pair) -> Moves:
            if position[0] == 3:
                raise mine
            return super().moves(position)

    with pytest.raises(KeyError) as caught:
        ww.solve(Failing())
    assert caught.value is mine and caught.traceback[-1].name == 'moves'


def test_a_game_that_changes_is_refused() -> None:
    game = Listed({0: {'go': 1}, 1: {'stop': ww.draw()}})
    result = ww.solve(game)
    game.listed[1] = {'go on': 2}
    with pytest.raises(ww.InputError, match='changed'):
        result.verify()


def test_an_endless_game_stops_at_a_limit() -> None:
    with pytest.raises(ww.LimitError, match='memory'):
        ww.solve(Listed({}, moves=lambda at: {'on': at + 1}), memory='8M')
    with pytest.raises(ww.LimitError, match='moves'):
        ww.solve(Listed({0: zip(itertools.count(), itertools.repeat(0))}))


def test_a_game_that_keeps_its_own_result_is_collected() -> None:
    game = Marbles()
    vars(game).update(result=ww.solve(game), session=ww.play(game))
    watched = weakref.ref(game)
    del game
    gc.collect()
    assert watched() is None


def test_a_result_keeps_its_game_alive() -> None:
    result = ww.solve(Marbles())
    gc.collect()
    assert result.verify()
