"""A dict or a function of coalitions as the text of a .coop file."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ._errors import Error, InputError, LimitError
from ._spelling import brief, is_list, items_of, quote, to_fraction
from ._values import spell_fraction

MOST_PLAYERS = 20  # As in a file. It is checked here too, before a function is called 2^n times.


def spell_amount(amount: object, whose: str) -> str:
    try:
        return spell_fraction(to_fraction(amount))
    except Error as error:
        raise type(error)(f'{whose}: {error.message}', error.hint) from None


def listed(members: Sequence[object]) -> str:
    return ', '.join(quote(str(member)) for member in members) or '{}'


def worth_line(members: Sequence[object], worth: object) -> str:
    names = listed(members)
    return f'{names}: {spell_amount(worth, f"the coalition {names}")}'


def lines_of_function(worth: Callable[[frozenset[Any]], object], players: list[Any] | None) -> Iterator[str]:
    if not players:
        raise InputError(
            "a function gives a coalition's worth, and needs to be told the players",
            "add players=['A', 'B', 'C']",
        )
    if len(players) > MOST_PLAYERS:
        raise LimitError(f'there are more than the limit of {MOST_PLAYERS} players')
    if len(set(players)) < len(players):
        raise InputError('two players are the same')
    yield f'players {listed(players)}'
    for size in range(1, len(players) + 1):
        for members in itertools.combinations(players, size):
            yield worth_line(members, worth(frozenset(members)))


def members_of(key: Any, players: list[Any] | None) -> list[Any]:
    if isinstance(key, frozenset):
        return sorted(key, key=None if all(type(member) is int for member in key) else str)
    if isinstance(key, str) and key not in (players or ()):
        return [name.strip() for name in key.split(',')]
    return items_of(key) if is_list(key) else [key]


def refuse_names_run_together(players: list[Any]) -> None:
    """Textbooks write AB for A and B. With an 'else', that would pass for one more player."""
    names = {str(player) for player in players}
    for name in (player for player in players if isinstance(player, str) and len(player) > 1):
        if names.issuperset(name.replace(' ', '')):
            raise InputError(
                f'{name!r} may be one player, or a coalition of several',
                f'write a coalition as {tuple(name.replace(" ", ""))}, or name everyone in players=',
            )


def lines_of_worths(worths: Mapping[Any, object], players: list[Any] | None) -> Iterator[str]:
    words = [word for word in ('all', 'else') if word in worths and word not in (players or ())]
    coalitions = [(members_of(key, players), worth) for key, worth in worths.items() if key not in words]
    if players is None:
        players = list(dict.fromkeys(member for members, _ in coalitions for member in members))
        refuse_names_run_together(players)
    if not players:
        raise InputError('the dict names no player', "give coalitions' worths, as in {('A', 'B'): 90}")
    yield f'players {listed(players)}'
    yield from itertools.starmap(worth_line, coalitions)
    for word in words:
        yield f'{word}: {spell_amount(worths[word], repr(word))}'


def lines_of_voters(weights: Any, players: list[Any] | None, quota: object) -> Iterator[str]:
    if players is not None:
        yield f'players {listed(players)}'
    spelled_quota = spell_amount(quota, 'the quota')
    if isinstance(quota, str) and '%' in quota:
        raise InputError('the quota is a weight, and not a share', 'give the weight that it takes to win')
    if is_list(weights) and not hasattr(weights, 'items'):
        yield f'[{spelled_quota}; {"; ".join(spell_amount(each, "a weight") for each in items_of(weights))}]'
        return
    if not hasattr(weights, 'items') or any(is_list(voter) for voter, _ in weights.items()):
        raise InputError(
            f"with a quota, the game is each voter's weight, not {brief(weights)}",
            "give a list, or a dict such as {'France': 4, 'Belgium': 2}",
        )
    yield f'quota {spelled_quota}'
    for voter, weight in weights.items():
        yield f'{listed([voter])}: {spell_amount(weight, f"the weight of {voter}")}'


def coalitions_text(game: Any, players: list[Any] | None, *, costs: bool, quota: object) -> str:
    if quota is not None:
        lines = lines_of_voters(game, players, quota)
    elif isinstance(game, Mapping):
        lines = lines_of_worths(game, players)
    else:
        lines = lines_of_function(game, players)
    return '\n'.join((*lines, 'costs\n' if costs else ''))
