"""Each limit of the manual from both sides, --memory, and writes that fail. usage: limits_test.py BINARY

Rows that take seconds run only with WHOWINS_SLOW_TESTS=1.
"""
import json
import os
import random
import resource
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from collections import namedtuple
from pathlib import Path

BINARY = os.path.abspath(sys.argv[1])
SANITIZED = bool(os.environ.get('WHOWINS_SANITIZED'))
SLOW = bool(os.environ.get('WHOWINS_SLOW_TESTS')) and not SANITIZED
MIB = 1 << 20
# Processor seconds that a row of each weight may take: several times its need, for a busy machine.
LIGHT, HEAVY, SLOWEST = 3, 10, 90

Done = namedtuple('Done', 'status output errors peak')
# `ask` makes a command of a size. `seconds` is the weight of the answer, and then of the refusal.
Limit = namedtuple('Limit', 'name ask within past words status seconds megabytes',
                   defaults=(3, (LIGHT, LIGHT), 200))


def is_run(seconds):
    return SLOW or seconds <= (LIGHT if SANITIZED else HEAVY)


def start(command, seconds=HEAVY, file_bytes=resource.RLIM_INFINITY, **streams):
    def set_caps():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds * (20 if SANITIZED else 1),) * 2)
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes,) * 2)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job inherits it ignored.
    return subprocess.Popen([BINARY, *command.split()], stdin=subprocess.DEVNULL, preexec_fn=set_caps,
                            **streams)


def run(command, seconds=HEAVY):
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = start(command, seconds, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        return Done(process.returncode, output.read(4096).decode(errors='replace'),
                    errors.read(4096).decode(errors='replace'), usage.ru_maxrss * 1024)


# A piece at a time, since a child's peak memory starts at that of this process.
def write(name, *parts):
    with open(name, 'w') as file:
        for part in parts:
            file.writelines([part] if isinstance(part, str) else part)
    return name


def rules(*parts):
    return 'solve ' + write('a.game', *parts)


def names(letter, count):
    return ', '.join(f'{letter}{index}' for index in range(count))


def padded(name, text, size):
    lines, rest = divmod(size - len(text), 1024)
    return 'solve ' + write(name, text, ('#' * 1023 + '\n' for _ in range(lines)), '\n' * rest)


def positions(size):
    return write('a.game', f'players A\nstate n: 1..{size} = 1\nmove up if n < {size}: n += 1\nstuck: win\n')


def matrix(size, cell):
    return write('a.csv', (','.join(cell() for _ in range(size)) + '\n' for _ in range(size)))


def random_matrix(size, digits):
    chance = random.Random(1)
    return matrix(size, lambda: str(chance.randrange(10 ** digits)))


def hidden_choice(rows, columns, payoff):
    lines = (f'  r{row}: B @unseen\n' + ''.join(f'    c{column}: {payoff(row, column)}\n'
                                                for column in range(columns)) for row in range(rows))
    return write('a.tree', 'players A, B\nA\n', lines)


def must_mix(columns):
    def payoff(row, column):
        first, second = (3, 1) if row == column else (1, 2)
        return f'{first if row < 2 else -row}, {second if column < 2 else -column}'
    return 'solve ' + hidden_choice(256, columns, payoff)


def fan(payoffs, heading=''):
    return write('a.tree', f'players A\n{heading}A\n',
                 (f'  m{index}: {payoff}\n' for index, payoff in enumerate(payoffs)))


def tangents(count):
    """The tangents of a parabola, of which each is the highest somewhere."""
    return 'solve ' + fan((f'{2 * k}x - {k * k}y' for k in range(1, count + 1)), 'symbols x, y\n')


def pairs(counters):
    return '2 ' * (counters // 2) + '1' * (counters % 2)


def zeros(columns):
    """Every cell is a saddle point, listed as two strategies of 1 and `columns` numbers."""
    return 'solve --all ' + write('a.csv', ','.join('0' * columns) + '\n')


LIMITS = [
    Limit('rules file', lambda n: padded('a.game', 'move go: win\n', n), 16 * MIB, 16 * MIB + 1, '16 MiB'),
    Limit('matrix file', lambda n: padded('a.csv', '1,2\n3,4\n', n), 256 * MIB, 256 * MIB + 1, '256 MiB',
          seconds=(SLOWEST, HEAVY), megabytes=1200),
    Limit('nesting', lambda n: rules(f'const c = {"(" * n}1{")" * n}\nmove go: win\n'), 255, 257, '256'),
    Limit('digits in a matrix', lambda n: 'solve ' + write('a.csv', '9' * n + ',1\n2,3\n'), 10**5, 10**5 + 1,
          '100,000'),
    Limit('digits in a tree', lambda n: 'solve ' + fan(['9' * n, 1]), 10**5, 10**5 + 1, '100,000'),
    Limit('digits of a heap', lambda n: 'nim 3 ' + '9' * n, 10**5, 10**5 + 1, '100,000'),
    Limit('players of rules', lambda n: rules(f'players {names("P", n)}\nmove go: win\n'), 4096, 4097,
          '4,096'),
    Limit('bits of state', lambda n: rules(f'state b: [{n}] bool = false\nmove go: win\n'), 65536, 65537,
          '65,536'),
    Limit('items', lambda n: rules(f'const c = [0] * {n}\nmove go: win\n'), 10**7, 10**7 + 1, '10,000,000',
          seconds=(HEAVY, LIGHT), megabytes=1000),
    Limit('legal moves', lambda n: rules(f'move go(k in 1..{n}): win\n'), 10**7, 10**7 + 1, '10,000,000',
          seconds=(SLOWEST, SLOWEST), megabytes=4000),
    Limit('candidates', lambda n: rules(f'move go(k in 1..{n}) if k == 1: win\n'), 10**8, 10**8 + 1,
          '100,000,000', seconds=(SLOWEST, SLOWEST)),
    Limit('loop steps', lambda n: rules(f'move go:\n    for i in 1..{n}: pass\n    win\n'), 10**8 - 9,
          10**8 + 1, '100,000,000', status=2, seconds=(SLOWEST, HEAVY)),
    Limit('draws',
          lambda n: rules(f'move go:\n    for i in 1..{n}:\n        if chance(1/2): lose\n    win\n'),
          4096, 4097, '4,096', status=2, seconds=(HEAVY, HEAVY)),
    Limit('printed positions', lambda n: f'solve {positions(n + 1)} --table', 10**5, 10**5 + 1, '100,000',
          seconds=(HEAVY, HEAVY), megabytes=400),
    Limit('sweep', lambda n: rules('param n = 1\nmove go: win\n') + f' n=1..{n}', 10**4, 10**4 + 1, '10,000',
          seconds=(HEAVY, LIGHT)),
    Limit('threads', lambda n: f'solve pim --threads {n}', 1024, 1025, '1,024', status=2),
    Limit('least memory', lambda n: f'nim 3 --memory {n}K', 1024, 1023, '1M', status=2),
    Limit('players of a tree',
          lambda n: 'solve ' + write('a.tree', f'players {names("P", n)}\nP0\n  go: {", ".join("1" * n)}\n'),
          4096, 4097, '4,096'),
    Limit('symbols', lambda n: 'solve ' + fan(['x0'], f'symbols {names("x", n)}\n'), 64, 65, '64'),
    Limit('outline depth', lambda n: f'convert {positions(n + 1)} b.tree', 1000, 1001, '1,000'),
    Limit('converted nodes', lambda n: f'convert {positions(n)} b.efg', 10**6, 10**6 + 1, '1,000,000',
          seconds=(SLOWEST, SLOWEST), megabytes=1500),
    Limit('cells', lambda n: f'convert {hidden_choice(1000, n, lambda *_: 1)} b.nfg', 1000, 1001, '1,000,000',
          seconds=(SLOWEST, SLOWEST), megabytes=1500),
    Limit('cells to mix', must_mix, 256, 257, '65,536', seconds=(HEAVY, HEAVY)),
    Limit('cases', tangents, 200, 201, '200', seconds=(SLOWEST, SLOWEST)),
    Limit('equilibria of a tree',
          lambda n: 'solve --all ' + write('a.tree', 'players A\nchance\n', (
              f'  1/2 {side}: A\n' + ''.join(f'    m{index}: 0\n' for index in range(width))
              for side, width in (('left', 100), ('right', n)))), 100, 101, '10,000', seconds=(HEAVY, HEAVY),
          megabytes=400),
    Limit('listed numbers', zeros, 4471, 4472, '20,000,000', seconds=(SLOWEST, SLOWEST), megabytes=4000),
    Limit('amount to take', lambda n: f'nim 5 --take {n}', 10**18, 10**18 + 1, '10^18'),
    Limit('octal digits', lambda n: 'nim 5 --octal 0.' + '3' * n, 1000, 1001, '1,000'),
    Limit('--search', lambda n: f'nim --rule kayles --search {n}', 4 * 10**9, 4 * 10**9 + 1, '4,000,000,000'),
    Limit('--up-to', lambda n: f'nim --take 1,2 --up-to {n}', 10**6, 10**6 + 1, '1,000,000',
          seconds=(SLOWEST, LIGHT), megabytes=1000),
    Limit('misere counters', lambda n: f'nim --rule officers --misere {pairs(n)}', 1000, 1001,
          '1,000 counters'),
    Limit('--stats counters', lambda n: f'nim {n} --take {10**8} --stats', 10**9, 10**9 + 1, '1,000,000,000'),
    Limit('--stats with splits', lambda n: f'nim --octal 0.4 --stats {pairs(n)}', 4096, 4097, '4,096'),
    Limit('--stats moves', lambda n: f'nim {2 * n} --take {n + 1}..{2 * n} --stats', 10**6, 10**6 + 1,
          '1,000,000', seconds=(HEAVY, HEAVY), megabytes=1000),
    Limit('cards', lambda n: f'blackjack --hand 10,9 --dealer 7 --shoe 10x{n - 9},5x9', 10**6, 10**6 + 1,
          '1,000,000'),
]
# An answer at these limits would take minutes, or cannot be aimed at, so one side or both lie far from them.
LIMITS += [
    Limit('outcomes',
          lambda n: rules(f'move go:\n    for i in 1..{n}: earn(random(0..9) * 10 ** i)\n    end\n'), 4, 9,
          '100,000,000'),
    Limit('--up-to a file', lambda n: f'nim --take 1,2 --up-to {n} --table b.csv', 1000, 4 * 10**9 + 1,
          '4,000,000,000'),
    Limit('misere steps', lambda n: f'nim {n} --rule dawsons-kayles --misere', 60, 300, '20,000,000 steps',
          seconds=(LIGHT, SLOWEST), megabytes=1500),
]


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def assert_peak(self, done, megabytes):
        if not SANITIZED:
            self.assertLess(done.peak / MIB, megabytes)


class Limits(InFolder):
    def test_a_request_within_a_limit_is_answered(self):
        for limit in (limit for limit in LIMITS if is_run(limit.seconds[0])):
            with self.subTest(limit.name):
                done = run(limit.ask(limit.within), limit.seconds[0])
                faults = [line for line in done.errors.splitlines() if not line.startswith('note:')]
                self.assertEqual((done.status, faults), (0, []))
                self.assert_peak(done, limit.megabytes)

    def test_a_request_past_a_limit_is_refused_in_its_name(self):
        for limit in (limit for limit in LIMITS if is_run(limit.seconds[1])):
            with self.subTest(limit.name):
                done = run(limit.ask(limit.past), limit.seconds[1])
                self.assertEqual((done.status, done.output), (limit.status, ''), done.errors)
                self.assertIn(limit.words, done.errors.splitlines()[0])
                self.assert_peak(done, limit.megabytes)

    def test_the_longest_table_of_heaps_is_begun(self):
        process = start(f'nim --take 1,2 --up-to {4 * 10**9} --table b.csv', file_bytes=100,
                        stderr=subprocess.PIPE)
        self.assertIn("cannot write 'b.csv'", process.communicate()[1].decode())


FRACTIONS = '''players A
state n: 0..10 ** 5 = 0
move go:
    if n == 10 ** 5: win
    if chance(1 / (10 ** 18 + n)): lose
    n += 1
'''

HUNGRY = {
    'positions': lambda: 'solve connect-four columns=5 rows=5',
    'stats': lambda: f'stats {positions(10**9)}',
    'fractions': lambda: rules(FRACTIONS) + ' --exact',
    'lists': lambda: rules('move go:\n    let a = [[i] * 1000 for i in 1..9000]\n    win\n'),
    'printed table': lambda: f'solve {positions(10**5)} --table --json',
    'written table': lambda: f'solve {positions(10**9)} --table b.csv',
    '--verify': lambda: 'solve last-marble red=400 blue=400 --approx --verify',
    'convert': lambda: 'convert tic-tac-toe b.efg',
    'heaps': lambda: f'nim {10**9} --rule squares --search {10**9}',
    'heap table': lambda: f'nim --take 1,2 --up-to {10**6}',
    'misere search': lambda: 'nim 300 --rule dawsons-kayles --misere',
    'matrix': lambda: 'solve ' + random_matrix(1000, 3),
    'equilibria': lambda: zeros(1500) + ' --json',
    'tree': lambda: 'solve ' + fan(range(500_000)),
    }


@unittest.skipIf(SANITIZED, 'the sanitizer has memory of its own')
class Memory(InFolder):
    def assert_stopped(self, done, megabytes):
        self.assertEqual(done.status, 3, done.errors)
        self.assertIn(f'memory limit of {megabytes} MiB', done.errors)
        self.assert_peak(done, megabytes + megabytes / 16 + 40)

    def test_the_limit_holds_in_every_family(self):
        for name, ask in HUNGRY.items():
            with self.subTest(name):
                self.assert_stopped(run(ask() + ' --memory 32M'), 32)
                self.assertEqual([file for file in os.listdir() if not file.startswith('a.')], [])

    def test_a_round_of_blackjack_stops_at_a_limit_below_its_small_need(self):
        self.assert_stopped(run('blackjack --decks 8 --exact --memory 4M'), 4)

    def test_a_thread_that_cannot_start_is_a_limit_and_no_fault(self):
        # As the address space grows, first the program will not load, then a thread's stack will not fit.
        statuses = []
        for megabytes in range(16, 1024, 2):
            statuses.append(subprocess.run(
                [BINARY, 'solve', 'connect-four', '--threads', '2'], capture_output=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes * MIB,) * 2)).returncode)
            if statuses[-1] == 0:
                break
        self.assertIn(3, statuses)
        self.assertNotIn(5, statuses)

    def test_a_step_that_never_asks_is_stopped_too(self):
        # A few bytes of input make 40 KB of GMP's, so the limit is far behind before anything checks it.
        done = run(f'solve {matrix(100, lambda: "1e99999")} --memory 32M --json')
        self.assert_stopped(done, 32)
        error = json.loads(done.output)['error']
        self.assertEqual(error['code'], 'limit')
        self.assertEqual(error['message'], 'the memory limit of 32 MiB was reached')


WRITERS = {'b.html': 'solve pim --report', 'b.svg': 'solve pim --diagram', 'b.csv': 'solve pim n=500 --table',
           'b.efg': 'convert kuhn-poker'}
ENDLESS_TABLE = f'nim --take 1,2 --up-to {10**9} --table b.csv'


class FailedWrites(InFolder):
    def assert_only_the_old(self, name):
        self.assertEqual(os.listdir(), [name])
        self.assertEqual(Path(name).read_text(), 'old')

    def test_a_full_disk_leaves_the_old_file_or_none(self):
        for name, command in WRITERS.items():
            for exists in (False, True):
                with self.subTest(name, exists=exists):
                    if exists:
                        write(name, 'old')
                    process = start(f'{command} {name}', file_bytes=100, stderr=subprocess.PIPE)
                    self.assertIn(f"cannot write '{name}'", process.communicate()[1].decode())
                    self.assertEqual(process.returncode, 3)
                    if exists:
                        self.assert_only_the_old(name)
                        os.remove(name)
                    self.assertEqual(os.listdir(), [])

    def test_a_full_disk_under_the_answer_is_reported(self):
        with open('answer', 'w') as answer:
            process = start('solve pim', file_bytes=10, stdout=answer, stderr=subprocess.PIPE)
        self.assertIn(b'cannot write the answer', process.communicate()[1])
        self.assertEqual(process.returncode, 3)

    def test_a_closed_pipe_leaves_a_whole_file(self):
        for name, command in WRITERS.items():
            with self.subTest(name):
                self.assertEqual(run(f'{command} {name}').status, 0)
                whole = Path(name).read_bytes()
                write(name, 'old')
                reader, writer = os.pipe()
                os.close(reader)
                process = start(f'{command} {name}', stdout=writer, stderr=subprocess.PIPE)
                os.close(writer)
                self.assertEqual(process.communicate()[1], b'')
                self.assertEqual(process.returncode, 0 if 'convert' in command else -signal.SIGPIPE)
                self.assertEqual((os.listdir(), Path(name).read_bytes()), ([name], whole))
                os.remove(name)

    def test_a_signal_in_the_middle_of_a_file_leaves_the_old_one(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(number):
                write('b.csv', 'old')
                process = start(ENDLESS_TABLE)
                while process.poll() is None and not any(map(os.path.getsize, Path().glob('.whowins-*'))):
                    time.sleep(0.005)
                process.send_signal(number)
                self.assertEqual(process.wait(), -number)
                self.assert_only_the_old('b.csv')


if __name__ == '__main__':
    unittest.main(argv=['limits_test', *sys.argv[2:]])
