"""Lists, arrays and DataFrames as the text of a .nfg file, in which nothing is left to be guessed.

NumPy and pandas are never imported: their objects are known by their methods.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from . import _core
from ._errors import Error, InputError, LimitError
from ._spelling import brief, encode, is_list, quote, to_fraction
from ._values import spell_fraction

MOST_PAYOFFS = 2**27  # Each takes two bytes or more, and a file may have 256 MiB.
MOST_AXES = 32  # Deeper than this, a list most likely holds itself.


class Table:
    """A block of cells, listed with the first axis changing fastest."""

    def __init__(self, given: Any, name: str) -> None:
        self.name = name
        self.labels: list[list[str] | None] = []
        self.axis_names: list[object] = []
        self.has_tuples = False  # Whether the innermost lists are tuples, as pairs usually are.
        self.shape: tuple[int, ...]
        self.cells: list[Any]
        if hasattr(given, 'iloc') and given.ndim == 2:
            self._read_frame(given)
        elif hasattr(given, '__array__'):
            self._read_array(given if hasattr(given, 'mask') else given.__array__())
        else:
            self._read_lists(given.tolist() if hasattr(given, 'tolist') else given)
        if not self.cells:
            raise InputError(f'{name} is empty', 'give each player at least one strategy')
        self._open_pairs()

    def place(self, index: int) -> str:
        """As it would be indexed in Python."""
        steps = []
        for size in self.shape:
            index, step = divmod(index, size)
            steps.append(f'[{step}]')
        return f'{self.name} at {"".join(steps)}'

    def _set_shape(self, shape: Sequence[int]) -> None:
        self.shape = tuple(shape)
        if math.prod(shape) > MOST_PAYOFFS:
            raise LimitError(f'{self.name} has more than the limit of {MOST_PAYOFFS:,} payoffs')

    def _read_array(self, array: Any) -> None:
        self._set_shape(array.shape)
        self.cells = cells_of(array.ravel(order='F'))

    def _read_frame(self, frame: Any) -> None:
        self._set_shape(frame.shape)
        if len(set(frame.dtypes)) == 1:
            self._read_array(frame.to_numpy())
        else:  # One array for all would round long integers to floats.
            self.cells = [cell for _, column in frame.items() for cell in cells_of(column.to_numpy())]
        for axis in frame.axes:
            is_default = type(axis).__name__ == 'RangeIndex' and (axis.start, axis.step) == (0, 1)
            self.labels.append(None if is_default else [label_of(label) for label in axis])
            self.axis_names.append(axis.name)

    def _read_lists(self, rows: Any) -> None:
        shape: list[int] = []
        level = [rows]  # With the first axis changing fastest, at every depth.
        while level and is_row(level[0]):
            self.shape = tuple(shape)
            size = len(level[0])
            for index, row in enumerate(level):
                if not is_row(row) or len(row) != size:
                    found = f'has {len(row)}' if is_row(row) else f'is {brief(row)}'
                    raise InputError(
                        f'{self.place(0)} has {size} items, but {self.place(index)} {found}',
                        'give every row the same length, and every cell as many payoffs',
                    )
            if len(shape) == MOST_AXES:
                raise InputError(f'{self.name} is nested more than {MOST_AXES} deep')
            shape.append(size)
            self._set_shape(shape)
            self.has_tuples = isinstance(level[0], tuple)
            level = [item for column in zip(*level) for item in column]
        self.shape = tuple(shape)
        self.cells = level

    def _open_pairs(self) -> None:
        """Makes one more axis of cells that hold several payoffs: the tuples or text of a DataFrame."""
        first = payoffs_in(self.cells[0])
        if first is None:
            return
        opened = []
        for index, cell in enumerate(self.cells):
            payoffs = payoffs_in(cell)
            if payoffs is None or len(payoffs) != len(first) or not payoffs:
                raise InputError(
                    f'{self.place(0)} has {len(first)} payoffs, but {self.place(index)} is {brief(cell)}',
                    'give every cell as many payoffs',
                )
            opened.append(payoffs)
        self.shape += (len(first),)
        self.has_tuples = True
        self.cells = [payoff for layer in zip(*opened) for payoff in layer]


def is_row(value: object) -> bool:
    return type(value) is list or (
        type(value) is not int
        and is_list(value)
        and hasattr(value, '__len__')
        and not isinstance(value, (set, frozenset))
    )


def cells_of(flat: Any) -> list[Any]:
    # tolist() would widen short floats, and 0.1 would no longer be their shortest decimal.
    is_short_float = flat.dtype.kind == 'f' and flat.dtype.itemsize < 8
    return list(flat) if is_short_float or flat.dtype.kind in 'mM' else flat.tolist()


def label_of(label: object) -> str:
    return ', '.join(map(str, label)) if isinstance(label, tuple) else str(label)


def payoffs_in(cell: Any) -> Sequence[Any] | None:
    if not isinstance(cell, str):
        return list(cell) if is_row(cell) else None
    if ',' not in cell:
        return None
    if not re.search(r'^\s*[(\[]|,\s', cell):
        raise InputError(
            f'the comma in {brief(cell)} may part a pair, or be inside one number',
            "write a pair as '(3, 1)', and a number without commas",
        )
    return cell.strip().strip('()[]').split(',')


def size_in_words(shape: Sequence[int]) -> str:
    return ' × '.join(map(str, shape))


class Tables:
    """A matrix game, from one table or from one for each player."""

    def __init__(self, given: Sequence[Any], is_symmetric: bool = False) -> None:
        """With `is_symmetric`, lone numbers are the row's payoffs in a symmetric game, not a zero-sum one."""
        self.warnings: list[str] = []
        self._tables = [
            Table(table, 'the table' if len(given) == 1 else f'table {at + 1}')
            for at, table in enumerate(given)
        ]
        first = self._tables[0]
        self._labels = first.labels
        self._is_zero_sum = False
        self.shape = first.shape
        if len(given) > 1:
            self._match_tables()
            self._cells = [table.cells for table in self._tables]
        elif len(first.shape) > 2:
            self._split_payoffs(given[0])
        elif len(first.shape) < 2:
            raise InputError('a table needs rows and columns', 'write one row as [[1, 2, 3]]')
        elif is_symmetric:
            self._cells = [first.cells, self._transposed()]
        else:
            self._cells = [first.cells]
            self._is_zero_sum = True

    def _match_tables(self) -> None:
        players = len(self._tables)
        for table in self._tables:
            if len(table.shape) != players:
                raise InputError(
                    f'{players} tables make a game of {players} players, so each needs {players} '
                    f'axes, but {table.name} has {len(table.shape)}',
                    'give one table of single payoffs for each player, with an axis for each',
                )
            if table.shape != self.shape:
                raise InputError(
                    f'table 1 is {size_in_words(self.shape)}, but {table.name} is '
                    f'{size_in_words(table.shape)}',
                    "in every table, the rows are the first player's strategies",
                )
            known = self._labels or [None] * len(table.labels)
            if any(ours and theirs and ours != theirs for ours, theirs in zip(known, table.labels)):
                raise InputError(
                    f'the labels of {table.name} differ from those before it',
                    'give them in the same order, as B.loc[A.index, A.columns] does',
                )
            if table.labels:
                self._labels = [ours or theirs for ours, theirs in zip(known, table.labels)]

    def _split_payoffs(self, given: Any) -> None:
        table = self._tables[0]
        players = len(table.shape) - 1
        apart = 'to give a table for each player, pass them apart, as in solve(A, B) or solve(*tables)'
        holds_arrays = isinstance(given, (list, tuple)) and getattr(given[0], 'ndim', 0) == players
        if holds_arrays and len(given) == players:
            raise InputError('this is a list of tables, and not one table', apart)
        if table.shape[-1] != players:
            raise InputError(
                f'a table of {size_in_words(table.shape[:-1])} cells needs {players} payoffs in '
                f'each, not {table.shape[-1]}',
                apart,
            )
        if table.shape[0] == players and not (table.has_tuples and not isinstance(given, tuple)):
            self.warnings.append(
                f"the last axis was read as each cell's {players} payoffs; write those as "
                f'tuples in lists to say so, or {apart}'
            )
        self.shape = table.shape[:-1]
        cells, count = iter(table.cells), math.prod(self.shape)
        self._cells = [list(islice(cells, count)) for _ in range(players)]

    def _transposed(self) -> list[Any]:
        rows, columns = self.shape
        if rows != columns:
            raise InputError(f'a symmetric game needs a square table, not {size_in_words(self.shape)}')
        return [cell for row in range(rows) for cell in self._tables[0].cells[row::rows]]

    def spell(self, player: int, index: int) -> str:
        """For the core, which spells small integers and floats itself."""
        try:
            return spell_fraction(to_fraction(self._cells[player][index]))
        except Error as error:
            table = self._tables[min(player, len(self._tables) - 1)]
            at = index + player * len(self._cells[0]) if len(self._tables) == 1 else index
            raise type(error)(f'{table.place(at)}: {error.message}', error.hint) from None

    def _players(self, given: Sequence[object] | None) -> Sequence[str]:
        count = len(self.shape)
        if given is not None:
            if len(given) != count:
                raise InputError(f'the game has {count} players, but players= names {len(given)}')
            return [str(name) for name in given]
        named = [name for name in self._tables[0].axis_names if isinstance(name, str)]
        if len(set(named)) == count:
            return named
        return ('Row', 'Column', 'Table')[:count] if count <= 3 else [f'P{at + 1}' for at in range(count)]

    def text(self, players: Sequence[object] | None) -> bytes:
        labels = self._labels or [None] * len(self.shape)
        strategies = (
            f'{{ {" ".join(map(quote, names))} }}' if names else str(size)
            for names, size in zip(labels, self.shape)
        )
        heading = (
            f'NFG 1 R "" {{ {" ".join(map(quote, self._players(players)))} }} {{ {" ".join(strategies)} }}\n'
        )
        return encode(heading) + _core.spell_payoffs(self._cells, self._is_zero_sum, self)
