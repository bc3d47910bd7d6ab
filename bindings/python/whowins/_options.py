"""Keywords as the flags of the table of commands."""

from __future__ import annotations

import functools
import math
import os
from collections.abc import Callable, Mapping
from typing import Any

from . import _core
from ._errors import keyword_for
from ._spelling import brief, encode, is_list, is_truth, items_of, spell_list, spell_scalar, spell_setting


@functools.cache
def table() -> dict[str, dict[str, _core.OptionRow]]:
    """Each command's options, by their keywords."""
    return {
        command['name']: {keyword_for(option['name']): option for option in command['options']}
        for command in _core.commands()
    }


def refuse_unknown(command: str, unknown: Mapping[str, object], takes_params: bool) -> None:
    import difflib

    name = next(iter(unknown))
    hints = [f"Did you mean '{near}'?" for near in difflib.get_close_matches(name, table()[command], 1, 0.7)]
    if takes_params:
        hints.append(f"A game's own parameters go in params={{'{name}': {brief(unknown[name])}}}.")
    raise TypeError(' '.join([f"{command}() got an unexpected keyword argument '{name}'.", *hints]))


def spell_position(position: Any) -> str:
    if not isinstance(position, Mapping):
        return spell_scalar(position)
    return ', '.join(f'{name}={spell_setting(value)}' for name, value in position.items())


def spell_cards(cards: Any) -> str:
    if isinstance(cards, Mapping):
        return ','.join(
            f'{spell_scalar(card)}x{spell_scalar(count)}' for card, count in cards.items() if count
        )
    return spell_moves(cards)


def spell_decks(decks: Any) -> str:
    if is_list(decks):
        return ','.join(map(spell_decks, items_of(decks)))
    return 'infinite' if decks == math.inf else spell_scalar(decks)


def spell_moves(moves: Any) -> str:
    return ','.join(map(spell_scalar, items_of(moves))) if is_list(moves) else spell_scalar(moves)


def as_json(value: Any) -> object:
    """Plain values, with numbers as text, as the JSON of an answer has them."""
    if isinstance(value, Mapping):
        return {key: as_json(item) for key, item in value.items()}
    if is_list(value):
        return [as_json(item) for item in items_of(value)]
    return value if value is None or isinstance(value, bool) else spell_scalar(value)


def spell_strategy(strategy: Any) -> str:
    """A mix, a mix for each player, or the entries of a tree's `strategies`."""
    import json

    if isinstance(strategy, Mapping):
        if 'equilibria' in strategy and strategy.get('kind') == 'matrix' and strategy['equilibria']:
            return spell_strategy(strategy['equilibria'][0])
        if any(map(is_list, strategy.get('strategies', ()))):
            return spell_strategy(strategy['strategies'])
        return json.dumps(as_json(strategy))
    if not is_list(strategy):
        return os.fsdecode(strategy) if isinstance(strategy, os.PathLike) else spell_scalar(strategy)
    parts = items_of(strategy)
    if any(isinstance(part, Mapping) for part in parts):
        return json.dumps(as_json(parts))
    if any(part is None or is_list(part) for part in parts):
        return '; '.join('' if part is None else spell_moves(part) for part in parts)
    return spell_moves(parts)


# The flags whose text is more than a value or a list of them.
SPELLERS: dict[str, Callable[[Any], str]] = {
    'after': spell_moves,
    'at': spell_position,
    'decks': spell_decks,
    'hand': spell_cards,
    'octal': lambda code: str(code) if isinstance(code, float) else spell_scalar(code),
    'scratch': os.fsdecode,
    'seen': spell_cards,
    'shoe': spell_cards,
    'strategy': spell_strategy,
}


def spell_option(option: _core.OptionRow, value: Any) -> str | None:
    """None if the flag is to be left out."""
    if is_truth(value):
        if option['type'] == 'flag' or (option['type'] == 'output' and option['may_be_empty']):
            return '' if value else None
        if 'yes' in option['choices']:
            return 'yes' if value else 'no'
        raise TypeError(f'expected a value, not {value}')
    if option['type'] == 'flag':
        raise TypeError(f'expected True or False, not {brief(value)}')
    if option['type'] == 'output':
        return os.fsdecode(value)
    return SPELLERS.get(option['name'], spell_list)(value)


def spell_options(command: str, keywords: Mapping[str, object]) -> dict[str, bytes]:
    options = {}
    for name, option in table()[command].items():
        value = keywords[name]
        if value is None or (value is False and option['type'] == 'flag'):
            continue
        try:
            text = spell_option(option, value)
        except TypeError as error:
            raise TypeError(f"{command}()'s keyword '{name}': {error}") from None
        if text is not None:
            options[option['name']] = encode(text)
    return options
