"""Plays and grades from the command line, through a pipe and on a real terminal."""
import json
import os
import pty
import re
import select
import signal
import subprocess
import sys
import tempfile
import termios
import time
import unittest
from fractions import Fraction
from pathlib import Path

BINARY = os.path.abspath(sys.argv.pop(1))


def run(command, typed='', status=0):
    words = command.split() if isinstance(command, str) else command
    done = subprocess.run([BINARY, *words], input=typed, capture_output=True, text=True, timeout=120)
    assert done.returncode == status, done.stderr
    return ' '.join((done.stdout + done.stderr).split())


class Pipe(unittest.TestCase):
    def test_the_opponent_leaves_multiples_of_four_and_the_mistake_is_named(self):
        game = run('play pim n=10', 'take(2)\ntake 1\n1\n')
        self.assertEqual(re.findall(r'Min plays take\((\d)\)', game), ['1', '2', '3'])
        self.assertIn('Min wins. Your move 2, take(1), threw the game away: take(3) would have won.', game)

    def test_illegal_moves_are_asked_for_again_and_undo_goes_back(self):
        game = run('play pim n=9', '4\nundo\n2\nundo\nhint\nvalues\n1\n3\n3\n')
        for words in ["'4' is not a legal move", 'no move to undo', 'take(2) is taken back', 'Play take(1)',
                      'Max wins. You made no mistake']:
            self.assertIn(words, game)

    def test_the_end_of_input_ends_cleanly(self):
        for command in ['play tic-tac-toe --as O', 'play kuhn-poker', 'nim 10^30 7 --play',
                        'play pig goal=9']:
            self.assertIn('> ', run(command + ' --seed 1') + ' ')

    def test_following_the_hints_wins_every_won_heap_game(self):
        for rule in ['3 4 5', '7 --rule kayles', '6 --rule grundy', '11 --take 1,5,8 --misere',
                     '9 --rule squares', '4 3 --octal 0.137 --misere']:
            wins = json.loads(run(f'nim {rule} --json'))['outcome'] == 'win'
            command, typed = f'nim {rule} --play --as {"First" if wins else "Second"}', ''
            while 'game is over' not in (game := run(command, typed + 'hint\n')):
                typed += re.findall(r'Play (\w+\(.*?\))', game)[-1] + '\n'
            self.assertIn(f'so {"First" if wins else "Second"} wins. You made no mistake', game, rule)

    def test_heap_moves_outside_the_rule_are_refused(self):
        game = run('nim 6 --rule grundy --play', 'split 3 3\ntake 1\nsplit(2, 1, 5)\nsplit 1 4\nsplit 1 5\n')
        self.assertEqual(game.count('is not a legal move'), 4)
        self.assertIn('First plays split(1, 1, 5)', game)

    def test_what_is_hidden_stays_hidden(self):
        views = {run(f'play kuhn-poker --seed {seed}') for seed in range(30)}
        self.assertEqual(len(views), 3)  # One for each card of one's own.

    def test_a_seed_repeats_the_luck(self):
        games = [run(f'play pig goal=12 --seed {seed}', 'roll\n' * 9) for seed in (1, 1, 2)]
        self.assertEqual(games[0], games[1])
        self.assertNotEqual(games[0], games[2])


class Terminal(unittest.TestCase):
    def setUp(self):
        self.keyboard, self.device = pty.openpty()
        self.modes = termios.tcgetattr(self.device)
        self.game = subprocess.Popen([BINARY, 'play', 'pim', 'n=9'], stdin=self.device, stdout=self.device,
                                     start_new_session=True,
                                     env={**os.environ, 'TERM': 'xterm', 'LC_ALL': 'C'})
        self.addCleanup(self.game.kill)
        self.type('', 'Max> ')

    def type(self, keys, until):
        # The editor shows its prompt before it takes over the terminal, which would swallow a Ctrl-D.
        while keys and termios.tcgetattr(self.device)[3] & termios.ICANON and self.game.poll() is None:
            time.sleep(0.005)
        os.write(self.keyboard, keys.encode())
        screen = b''
        while not re.search(until.encode(), screen, re.DOTALL):
            self.assertTrue(select.select([self.keyboard], [], [], 30)[0], screen)
            screen += os.read(self.keyboard, 4096)

    def test_editing_completion_and_history(self):
        self.type('t\t3\x7f1\t\r', r'Max plays take\(1\).*Max> ')
        self.type('un\t\r', 'taken back.*Max> ')
        self.type('\x1b[A\x1b[A\r', r'Max plays take\(1\).*Max> ')
        self.type('\x04', '\n')
        self.assertEqual(self.game.wait(30), 0)

    def test_letters_beyond_ascii_can_be_typed_in_any_locale(self):
        self.type('thé\r', "'thé' is not a legal move")

    def test_an_interrupt_puts_the_terminal_back(self):
        self.type('ta', 'ta')
        self.game.send_signal(signal.SIGINT)
        self.assertEqual(self.game.wait(30), -signal.SIGINT)
        self.assertEqual(termios.tcgetattr(self.device)[3], self.modes[3])


class Check(unittest.TestCase):
    def grade(self, game, strategy, status):
        return json.loads(run(['check', game, '--strategy', strategy, '--json', '--verify'], status=status))

    def test_a_mix_is_graded_against_the_value(self):
        with tempfile.TemporaryDirectory() as folder:
            game = Path(folder, 'game.csv')
            game.write_text('3,-1\n-2,1\n')  # Worth 1/7, with rows 3/7 and 4/7, and columns 2/7 and 5/7.
            even = self.grade(str(game), '50%, 50%', 1)
            self.assertEqual((even['value'], even['gain'], even['best_replies']),
                             (['0', '0'], ['1/7', '0'], [[], [2]]))
            self.assertEqual(self.grade(str(game), '3/7 4/7', 0)['best_replies'], [[], [1, 2]])
            self.assertEqual(self.grade(str(game), '; 1,0', 1)['gain'], ['0', '20/7'])
            self.assertEqual(self.grade(str(game), '1,0; 1,0', 1)['gain'], ['0', '4'])

    def test_a_trees_own_answer_is_optimal_and_betting_always_is_not(self):
        strategies = json.loads(run('solve kuhn-poker --json'))['strategies']
        answer = json.dumps({'strategies': strategies})
        self.assertEqual(self.grade('kuhn-poker', answer, 0)['gain'], ['0', '0'])
        bold = [{'player': 'First', 'at': card, 'actions': [{'move': 'bet', 'probability': 1.0}]}
                for card in 'JQK']
        # The jack folds (+1), the queen calls (0), and the king calls (-2).
        grade = self.grade('kuhn-poker', json.dumps(bold), 1)
        self.assertEqual(grade['value'], ['-1/3', '1/3'])
        self.assertEqual(Fraction(grade['gain'][0]), Fraction(1, 3) - Fraction(1, 18))
        refusal = run(['check', 'kuhn-poker', '--strategy', json.dumps(bold[:2])], status=2)
        self.assertIn("says nothing at 'K'", refusal)

    def test_bad_strategies_name_their_fault(self):
        for game, strategy, words in [
                ('battle-of-the-sexes', '1,0', 'every player'), ('battle-of-the-sexes', '1;1', 'needs 2'),
                ('battle-of-the-sexes', '2,-1;1,0', 'no probability'), ('kuhn-poker', '[' * 99, 'nested'),
                ('kuhn-poker', '[{"player": }]', ':1:13'),
                ('kuhn-poker', '[3]', 'entry 1'), ('pim', '1', 'is not a move')]:
            self.assertIn(words, run(['check', game, '--strategy', strategy], status=2))


if __name__ == '__main__':
    unittest.main()
