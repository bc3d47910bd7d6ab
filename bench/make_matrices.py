"""Seeded random matrix games, in our formats and in those of the programs that are timed beside us."""
import math
from collections.abc import Iterator
from pathlib import Path

Matrix = list[list[int]]
MASK = 2**64 - 1


def payoffs(seed: int) -> Iterator[int]:
    """SplitMix64, reduced to 0..99."""
    while True:
        seed = (seed + 0x9E3779B97F4A7C15) & MASK
        mixed = ((seed ^ seed >> 30) * 0xBF58476D1CE4E5B9) & MASK
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & MASK
        yield (mixed ^ mixed >> 31) % 100


def table(matrix: Matrix, separator: str) -> str:
    return ''.join(separator.join(map(str, row)) + '\n' for row in matrix)


def linear_program(matrix: Matrix) -> str:
    """Maximise the sum of y where (matrix + 1) y <= 1."""
    def terms(row: list[int]) -> str:
        return ''.join(f' + {cell} y{at}' + ('\n ' if at % 10 == 9 else '') for at, cell in enumerate(row))

    rows = ''.join(f' c{at}:{terms([cell + 1 for cell in row])} <= 1\n' for at, row in enumerate(matrix))
    return f'Maximize\n obj:{terms([1] * len(matrix))}\nSubject To\n{rows}End\n'


def write(path: Path) -> None:
    """Writes random-N.csv or .lp, a zero-sum game, or random-N.nfg or .lrs, a general one."""
    size = int(path.stem.removeprefix('random-'))
    numbers = payoffs(1000 * size + 1)
    first, second = ([[next(numbers) for _ in range(size)] for _ in range(size)] for _ in range(2))
    if path.suffix == '.csv':
        path.write_text(table(first, ','))
    elif path.suffix == '.lp':
        path.write_text(linear_program(first))
    elif path.suffix == '.lrs':
        path.write_text(f'{size} {size}\n\n{table(first, " ")}\n{table(second, " ")}')
    else:
        cells = [[first[row][column], second[row][column]] for column in range(size) for row in range(size)]
        path.write_text(f'NFG 1 R "random" {{ "Row" "Column" }} {{ {size} {size} }}\n{table(cells, " ")}')


def write_players(path: Path) -> None:
    """Writes players-AxBxC.nfg, a general game whose players have so many strategies each."""
    sizes = [int(size) for size in path.stem.removeprefix('players-').split('x')]
    numbers = payoffs(1000 * sum(sizes) + 2)
    cells = [[next(numbers) for _ in sizes] for _ in range(math.prod(sizes))]
    names = ' '.join(f'"{player + 1}"' for player in range(len(sizes)))
    path.write_text(f'NFG 1 R "random" {{ {names} }} {{ {table([sizes], " ")} }}\n{table(cells, " ")}')
