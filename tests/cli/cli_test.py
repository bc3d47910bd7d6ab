"""The program as a shell sees it. usage: cli_test.py BINARY"""
import contextlib
import json
import os
import pty
import re
import select
import shlex
import signal
import subprocess
import sys
import tempfile
import termios
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

BINARY = os.path.abspath(sys.argv[1])
ENDLESS = 'state n: 0..10 ** 15 = 0\nmove count: n += 1\n'
# Hours of work in little memory.
SLOW = '''state n: 0..10 ** 9 = 0
state x: 0..1000002 = 1
move churn:
    n += 1
    for i in 1..100000: x = (x * x + i) % 1000003
'''


def run(*arguments, stdin='', folder=None):
    return subprocess.run([BINARY, *arguments], input=stdin, capture_output=True, text=True, timeout=120,
                          cwd=folder)


def run_rules(rules, *arguments):
    return run('solve', '-', '--from', 'game', *arguments, stdin=rules)


def on_terminal(columns, *arguments, **environment):
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (24, columns))
    with subprocess.Popen([BINARY, *arguments], stdout=device, env={'TERM': 'xterm', **environment}):
        os.close(device)
        shown = b''
        with contextlib.suppress(OSError):  # How a terminal says that the program has left it.
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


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

    def test_help_fits_the_width_but_for_its_examples(self):
        for command in (['--help'], ['solve', '--help'], ['blackjack', '--help'], ['examples']):
            lines = run(*command).stdout.splitlines()
            self.assertLessEqual(max(len(line) for line in lines if not line.startswith('  whowins')), 80)

    def test_a_draw_without_end_says_so(self):
        self.assertIn('forever', run_rules('move wait: pass\n').stdout)
        self.assertNotIn('forever', run_rules('move agree: draw\n').stdout)

    def test_numbers_that_were_read_as_names_are_shown(self):
        self.assertRegex(run('solve', '-', stdin='3,-1\n2,4,0\n1,5,-2\n').stdout, '"3" +"-1"\n +"2" +4 +0')

    def test_the_move_of_a_heap_game_can_be_played(self):
        for game in (['7', '--take', '1..3'], ['3', '5'], ['9', '--rule', 'kayles']):
            move = json.loads(run('nim', *game, '--json').stdout)['move']
            self.assertIn(f'Play {move}: it wins', run('nim', *game, '--play', stdin='hint\n').stdout)

    def test_every_example_in_the_help_is_answered(self):
        commands = re.findall(r'^  (\w+)  ', run('--help').stdout, re.MULTILINE)
        self.assertEqual(len(commands), 9)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, 'mine.json').write_text(run('solve', 'kuhn-poker', '--json').stdout)
            for command in commands:
                examples = run(command, '--help').stdout.partition('\nExamples:\n')[2].splitlines()
                self.assertTrue(examples, command)
                for example in examples:
                    with self.subTest(example):
                        done = run(*shlex.split(example.partition('>')[0])[1:], folder=folder)
                        self.assertEqual((done.returncode, done.stderr), (0, ''))

    def test_words_in_brackets_are_not_split(self):
        with tempfile.TemporaryDirectory() as folder:
            for name in ('[a]', '[a,b]', '-a'):
                Path(folder, name).write_text('3,-1\n-2,1\n')
                self.assertIn('1/7', run('solve', '--', name, folder=folder).stdout, name)
            self.assertIn('1/7', run('solve', '[a,b]', folder=folder).stdout)
        self.assertEqual(run('nim', '[3,4,5]').stdout, run('nim', '3', '4', '5').stdout)

    def test_a_warning_goes_to_standard_error_and_into_the_json(self):
        done = run('blackjack', '--decks', 'inf', '--hand', '10,9', '--dealer', '7', '--seen', '5', '--json')
        self.assertEqual(done.stderr, f'warning: {json.loads(done.stdout)["warnings"][0]}\n')


class Files(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_game_on_standard_input_is_never_written_over(self):
        game = self.folder / 'g.md'
        game.write_text('1,2\n3,0\n')
        with game.open() as text:
            done = subprocess.run([BINARY, 'solve', '-', '--report', game], stdin=text, capture_output=True)
        self.assertEqual((done.returncode, game.read_text()), (2, '1,2\n3,0\n'))

    def test_a_draft_left_under_the_same_process_id_is_no_obstacle(self):
        script = 'touch .whowins-$$.tmp && exec "$0" solve pim --report a.md'
        subprocess.run(['sh', '-c', script, BINARY], cwd=self.folder, check=True, capture_output=True)
        self.assertIn('Min wins', (self.folder / 'a.md').read_text())

    def test_a_link_is_written_through_even_if_its_file_is_not_made_yet(self):
        (self.folder / 'inner').mkdir()
        (self.folder / 'a.md').symlink_to('inner/b.md')
        (self.folder / 'inner/b.md').symlink_to('c.md')
        self.assertEqual(run('solve', 'pim', '--report', 'a.md', folder=self.folder).returncode, 0)
        self.assertTrue((self.folder / 'a.md').is_symlink())
        self.assertIn('Min wins', (self.folder / 'inner/c.md').read_text())

    def test_a_loop_of_links_is_refused(self):
        (self.folder / 'a.md').symlink_to('a.md')
        self.assertEqual(run('solve', 'pim', '--report', 'a.md', folder=self.folder).returncode, 2)

    def test_a_named_pipe_gets_the_whole_file(self):
        os.mkfifo(self.folder / 'a.md')
        with subprocess.Popen([BINARY, 'solve', 'pim', '--report', 'a.md'], cwd=self.folder,
                              stdout=subprocess.DEVNULL):
            self.assertIn('Min wins', (self.folder / 'a.md').read_text())


class Failures(unittest.TestCase):
    def test_a_wrong_request_is_status_2(self):
        for arguments in (['slove'], ['solve'], ['solve', 'absent.game'], ['solve', 'pim', '--fast'],
                          ['solve', 'pim', 'm=3'], ['solve', 'pim', 'n=2.5'],
                          ['solve', 'pim', '--memory', 'lots']):
            with self.subTest(arguments):
                done = run(*arguments)
                self.assertEqual((done.returncode, done.stdout), (2, ''))
                self.assertTrue(done.stderr)

    def test_a_mistake_on_the_command_line_gets_its_own_fix(self):
        for command, fix in {
                'pim': 'whowins solve pim', 'solve nim': 'whowins nim --help',
                'solve pim --report': 'needs a value',
                'solve pim --json=1': 'takes no value', 'solve pim --threads 1 --threads 2': 'twice',
                'solve pim marbles=5': '--at marbles=5', 'solve pim --at n=5': 'it is a parameter',
                'solve pim --after take(1)take(2)': 'with commas',
                'solve entry --table a.csv': 'leave it out',
                'blackjack --hand 10 6 --dealer 4': '10,6', 'roulette red=x black': 'number',
                'nim 1..9': '--up-to', 'solve pim -json': "'--json'", 'solve pim --jsno': "'--json'",
                'roulette red --bonus 50%': 'share', 'play two-by-four': "'check'",
                'check battle-of-the-sexes --strategy opra': 'opera or football'}.items():
            with self.subTest(command):
                done = run(*command.split())
                self.assertEqual(done.returncode, 2)
                self.assertIn(fix, done.stderr)

    def test_the_game_is_never_written_over(self):
        with tempfile.TemporaryDirectory() as folder:
            for name, command in (('a.csv', 'convert {0} {0}'), ('a.md', 'solve {0} --report {0}')):
                game = Path(folder, name)
                game.write_text('1,2\n3,0\n')
                self.assertEqual(run(*command.format(game).split()).returncode, 2)
                self.assertEqual(game.read_text(), '1,2\n3,0\n')

    def test_an_error_in_json_has_its_place_and_fix(self):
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
    def test_colour_is_only_for_a_terminal_that_wants_it(self):
        self.assertIn('\x1b[', on_terminal(80, 'solve', 'pim'))
        self.assertNotIn('\x1b', on_terminal(80, 'solve', 'pim', NO_COLOR='1'))
        self.assertNotIn('\x1b', on_terminal(80, 'solve', 'pim', TERM='dumb'))
        self.assertNotIn('\x1b', run('solve', 'pim').stdout)

    def test_a_narrow_terminal_gets_every_word_within_its_width(self):
        for question in ['solve pim', 'solve two-by-four', 'solve battle-of-the-sexes', 'solve kuhn-poker',
                         'nim 3 4 5', 'blackjack --hand 10,6 --dealer 10', 'roulette red']:
            with self.subTest(question):
                words = [*question.split(), '--explain']
                shown = on_terminal(40, *words, NO_COLOR='1')
                self.assertEqual([line for line in shown.splitlines() if len(line) > 40], [])
                self.assertLessEqual({word for word in run(*words).stdout.split() if word.strip('-')},
                                     set(shown.split()))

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
