#!/usr/bin/env python3
"""Times the Python package against its targets, checks its answers, and prints a Markdown table.

Run it on an idle machine, with an interpreter that has whowins-solver and NumPy. Each time is the best of
nine. The exit status is 1 if a target is missed or an answer is wrong.
"""

import subprocess
import sys
import tempfile
import timeit
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import make_matrices

# By name, so that this folder's linters need neither.
numpy = import_module('numpy')
ww = import_module('whowins')

RUNS = 9
# The two solves of one game differ only in how they read it, which is a small part of their time.
NOISE = 1.05


def time_import() -> float:
    script = 'import time; start = time.perf_counter(); import whowins; print(time.perf_counter() - start)'
    return min(float(subprocess.check_output([sys.executable, '-c', script])) for _ in range(RUNS))


def time_small(*tables: list[list[int]], value: Fraction) -> float:
    if ww.solve(*tables).equilibria[-1].value[0] != value:
        sys.exit('the answer is wrong')
    calls = 300
    return min(timeit.repeat(lambda: ww.solve(*tables), number=calls, repeat=RUNS)) / calls


def time_large() -> tuple[float, float]:
    """From an array and from a file, in turns."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, 'random-400.csv')
        make_matrices.write(path)
        games = numpy.loadtxt(path, dtype=int, delimiter=','), path
        if any(abs(ww.solve(game).value[0] - Fraction('49.55420488415955')) > 1e-9 for game in games):
            sys.exit('the answer is wrong')
        turns = [
            [timeit.timeit(lambda: ww.solve(game, threads=1), number=1) for game in games]
            for _ in range(RUNS)
        ]
    return min(from_array for from_array, _ in turns), min(from_file for _, from_file in turns)


def main() -> int:
    from_array, from_file = time_large()
    rows = [
        ('`import whowins`', time_import(), 50e-3, 1.0),
        ('A 2 × 2 zero-sum game', time_small([[2, -3], [-3, 4]], value=Fraction(-1, 12)), 0.2e-3, 1.0),
        (
            'A 2 × 2 game with three equilibria',
            time_small([[3, 0], [0, 2]], [[2, 0], [0, 3]], value=Fraction(6, 5)),
            0.2e-3,
            1.0,
        ),
        ('A 400 × 400 array; the target is the same game from a file', from_array, from_file, NOISE),
    ]
    print('| call | time | target |\n|---|---|---|')
    for name, seconds, target, _ in rows:
        print(f'| {name} | {float(f"{1000 * seconds:.2g}"):g} ms | {float(f"{1000 * target:.2g}"):g} ms |')
    return int(any(seconds > target * allowance for _, seconds, target, allowance in rows))


if __name__ == '__main__':
    sys.exit(main())
