"""The program as a shell sees it. usage: cli_test.py BINARY"""
import json
import os
import pty
import select
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

BINARY = sys.argv[1]
ENDLESS = 'state n: 0..10 ** 15 = 0\nmove count: n += 1\n'
# Hours of work in little memory.
SLOW = '''state n: 0..10 ** 9 = 0
state x: 0..1000002 = 1
move churn:
    n += 1
    for i in 1..100000: x = (x * x + i) % 1000003
'''


def run(*arguments, stdin=''):
    return subprocess.run([BINARY, *arguments], input=stdin, capture_output=True, text=True, timeout=120)


def run_rules(rules, *arguments):
    return run('solve', '-', '--from', 'game', *arguments, stdin=rules)


class Answers(unittest.TestCase):
    def test_json_is_alone_on_standard_output(self):
        done = run('solve', 'pim', 'n=25', '--json')
        self.assertEqual((done.returncode, done.stderr), (0, ''))
        answer = json.loads(done.stdout)
        self.assertEqual((answer['value'], answer['move'], answer['exact']), (['1', '0'], 'take(1)', True))

    def test_approx_states_a_bound_that_holds(self):
        answer = json.loads(run('solve', 'last-marble', 'red=10', 'blue=12', 'removed=4', '--approx',
                                '--json').stdout)
        self.assertFalse(answer['exact'])
        self.assertLessEqual(abs(float(answer['value'][0]) - 174014 / 323323), answer['error_bound'])
        self.assertLessEqual(answer['error_bound'], 1e-9)

    def test_stats_counts_the_games_of_tic_tac_toe(self):
        answer = json.loads(run('stats', 'tic-tac-toe', '--json').stdout)
        self.assertEqual((answer['positions'], answer['plays']), (5478, '255168'))

    def test_piped_text_has_no_escape_codes(self):
        done = run('solve', 'pim', 'n=5', '--explain')
        self.assertIn('take(1)', done.stdout)
        self.assertNotIn('\x1b', done.stdout + done.stderr)

    def test_a_diagram_is_well_formed_and_leaves_no_other_file(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, 'tree.svg')
            self.assertEqual(run('solve', 'pim', 'n=5', '--diagram', str(path)).returncode, 0)
            self.assertTrue(ElementTree.parse(path).getroot().tag.endswith('svg'))
            self.assertEqual(os.listdir(folder), ['tree.svg'])

    def test_each_command_has_help_with_an_example(self):
        for command in ('solve', 'stats', 'examples'):
            done = run(command, '--help')
            self.assertEqual(done.returncode, 0)
            self.assertIn(f'whowins {command}', done.stdout)


class Failures(unittest.TestCase):
    def test_a_wrong_request_is_status_2(self):
        for arguments in (['slove'], ['solve'], ['solve', 'absent.game'], ['solve', 'pim', '--fast'],
                          ['solve', 'pim', 'm=3'], ['solve', 'pim', 'n=2.5'],
                          ['solve', 'pim', '--memory', 'lots']):
            with self.subTest(arguments):
                done = run(*arguments)
                self.assertEqual((done.returncode, done.stdout), (2, ''))
                self.assertTrue(done.stderr)

    def test_an_error_in_json_has_its_place_and_mend(self):
        done = run_rules('state stones: 0..3 = 3\nmove take: stoens -= 1\n', '--json')
        error = json.loads(done.stdout)['error']
        self.assertEqual((done.returncode, error['status'], error['line'], error['column']), (2, 2, 2, 12))
        self.assertIn('stones', error['hint'])
        self.assertIn('^', done.stderr)

    def test_running_out_of_memory_is_status_3_and_says_how_far_it_got(self):
        done = run_rules(ENDLESS, '--memory', '32M')
        self.assertEqual(done.returncode, 3)
        self.assertIn('memory', done.stderr)
        self.assertRegex(done.stderr, r'\d positions')

    def test_a_cycle_in_which_three_players_choose_is_status_4(self):
        done = run_rules('players A, B, C\nstate n: 0..1 = 0\nmove wait: pass\nmove crown: win(other)\n')
        self.assertEqual(done.returncode, 4)


class Terminal(unittest.TestCase):
    def test_a_long_run_shows_progress_and_ctrl_c_stops_it(self):
        screen, device = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, device)
        # A background job inherits an ignored SIGINT, and would rightly go on ignoring it.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with subprocess.Popen([BINARY, 'solve', '-', '--from', 'game'], stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, stderr=device, text=True,
                              env={**os.environ, 'TERM': 'xterm'}) as process:
            try:
                process.stdin.write(SLOW)
                process.stdin.close()
                shown, deadline = b'', time.monotonic() + 30
                while b'\x1b[K' not in shown and time.monotonic() < deadline and process.poll() is None:
                    if select.select([screen], [], [], 0.1)[0]:
                        shown += os.read(screen, 4096)
                self.assertRegex(shown.decode(), r'\d positions, [\d,]+ a second, \d')
                process.send_signal(signal.SIGINT)
                self.assertEqual(process.wait(timeout=5), -signal.SIGINT)
                self.assertEqual(process.stdout.read(), '')
            finally:
                process.kill()


if __name__ == '__main__':
    unittest.main(argv=['cli_test'])
