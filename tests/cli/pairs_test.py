"""Two flags together either both take effect, or are refused by name. usage: pairs_test.py BINARY"""
import functools
import itertools
import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BINARY = os.path.abspath(sys.argv[1])
PAIRS_A_QUESTION = 1000 if os.environ.get('WHOWINS_SLOW_TESTS') else 25

OUTPUT = ['--explain', '--diagram d.svg', '--report r.md', '--report r.tex --question-only', '--verify',
          '--json']
SOLVE = [*OUTPUT, '--all', '--pure', '--concept nash', '--concept correlated', '--concept core',
         '--concept combinatorial', '--concept bargaining --disagreement 0,0', '--table', '--table t.csv',
         '--distribution', '--alpha-beta', '--alpha-beta --right-to-left', '--depth 2 --estimate 0',
         '--only-best --diagram d.svg', '--save s.solution', '--scratch layers', '--gap 1e-3', '--method all',
         '--method search', '--symmetry off', '--exact', '--after take(1)']
QUESTIONS = {
    **{f'solve {game}': SOLVE for game in ('pim n=5', 'pim n=3..4', 'last-marble', 'kuhn', 'goofspiel n=2',
                                           'chicken', 'two-ply', 'kuhn-poker', 'glove')},
    'nim 5 7': [*OUTPUT, '--take 1,3', '--octal 0.77', '--rule kayles', '--misere', '--up-to 9',
                '--up-to 9 --table t.csv', '--stats'],
    'blackjack --hand 10,6 --dealer 10 --decks 1': [
        *OUTPUT, '--exact', '--stake x', '--stake 10', '--seen 5,5', '--removal', '--distribution',
        '--true-count 2', '--true-count 0..1', '--index', '--surrender late', '--peek no'],
    'roulette red': [*OUTPUT, '--stake x', '--bonus y', '--wheel french', '--en-prison stay'],
}


@functools.cache
def ask(words):
    """The status, what is printed, and the files that are written."""
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([BINARY, *words.split()], cwd=folder, capture_output=True, text=True,
                              timeout=60)
        files = {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}
    return done.returncode, done.stdout + done.stderr, files


def names_in(flags):
    return {word for word in flags.split() if word.startswith('--')}


class Pairs(unittest.TestCase):
    def test_each_pair_works_or_is_refused(self):
        for question, flags in QUESTIONS.items():
            allowed = [flag for flag in flags if ask(f'{question} {flag}')[0] == 0]
            pairs = [(one, other) for one, other in itertools.combinations(allowed, 2)
                     if not names_in(one) & names_in(other)]
            self.assertGreater(len(pairs), 10, question)
            for one, other in random.Random(1).sample(pairs, min(len(pairs), PAIRS_A_QUESTION)):
                with self.subTest(f'{question} {one} {other}'):
                    self.judge(question, one, other)

    def judge(self, question, one, other):
        status, said, files = both = ask(f'{question} {one} {other}')
        if status != 0:
            self.assertEqual((status, files), (2, {}), said)
            self.assertTrue(any(name in said for name in names_in(f'{one} {other}')), said)
            return
        for flag, beside in (one, other), (other, one):
            if ask(f'{question} {flag}') != ask(question):
                self.assertNotEqual(both, ask(f'{question} {beside}'), f'{flag} is ignored')

    def test_a_sweep_says_where_the_parts_of_its_rows_are(self):
        for flag, heading in ('--distribution', 'variance'), ('--alpha-beta', 'leaves'):
            self.assertIn('given by --explain and --json', ask(f'solve pim n=3..4 {flag}')[1])
            self.assertIn(heading, ask(f'solve pim n=3..4 {flag} --explain')[1])


if __name__ == '__main__':
    unittest.main(argv=['pairs_test'])
