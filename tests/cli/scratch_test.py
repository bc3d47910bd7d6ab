"""--scratch and whowins-mpi as processes: killed, out of room, and on several ranks.

usage: scratch_test.py BINARY
"""
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

BINARY = os.path.abspath(sys.argv[1])
PARALLEL = Path(BINARY).with_name('whowins-mpi')
BOARD = ['solve', 'connect-four', 'columns=5', 'rows=4']
SAVING = ['--save', 'out.solution', '--scratch', 'work']
# Open MPI refuses root, and more ranks than cores, unless it is told. It is kept to this machine, and ranks
# that wait leave the cores free.
MPI_SETTINGS = {'OMPI_ALLOW_RUN_AS_ROOT': '1', 'OMPI_ALLOW_RUN_AS_ROOT_CONFIRM': '1',
                'OMPI_MCA_rmaps_base_oversubscribe': '1',
                'PRTE_MCA_rmaps_default_mapping_policy': ':oversubscribe',
                'OMPI_MCA_plm_rsh_agent': 'false', 'OMPI_MCA_btl': 'self,vader',
                'OMPI_MCA_mpi_yield_when_idle': '1'}


class InFolder(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([BINARY, *BOARD, '--save', 'a.solution'], cwd=folder, check=True,
                           capture_output=True)
            cls.from_memory = Path(folder, 'a.solution').read_bytes()

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, words, file_bytes=resource.RLIM_INFINITY):
        return subprocess.Popen(
            words, cwd=self.folder, env=os.environ | MPI_SETTINGS, text=True, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes,) * 2))

    def finish(self, words, **limits):
        with self.start(words, **limits) as process:
            output, errors = process.communicate(timeout=300)
        return process.returncode, output, errors

    def work(self):
        return {file.name: file.read_bytes() for file in self.folder.glob('work/*')}

    def wait_for_a_layer(self, process):
        """False if the process ended first."""
        journal = self.folder / 'work/whowins-0.journal'
        sizes = set()
        while process.poll() is None and len(sizes) < 2:
            try:
                sizes |= {journal.stat().st_size} - {0}
            except FileNotFoundError:
                pass
            time.sleep(0.002)
        return process.poll() is None

    def expect_saved(self, words):
        status, output, errors = self.finish(words)
        self.assertEqual((status, errors), (0, ''))
        self.assertEqual(output.count('it is a draw'), 1)
        self.assertTrue((self.folder / 'out.solution').read_bytes() == self.from_memory)
        self.assertEqual(self.work(), {})


class Scratch(InFolder):
    def test_a_run_that_is_killed_again_and_again_writes_the_same_bytes(self):
        chance = random.Random(22)
        kills = 0
        for _ in range(6):
            with self.start([BINARY, *BOARD, *SAVING]) as process:
                if self.wait_for_a_layer(process):
                    time.sleep(chance.uniform(0, 0.05))
                process.kill()
            if process.returncode == -signal.SIGKILL:
                kills += 1
                saved = self.folder / 'out.solution'
                self.assertTrue(not saved.exists() or saved.read_bytes() == self.from_memory)
        self.assertGreater(kills, 0)
        self.expect_saved([BINARY, *BOARD, *SAVING])

    def test_a_full_disk_loses_nothing_and_other_games_leave_the_work_alone(self):
        status, _, errors = self.finish([BINARY, *BOARD, *SAVING], file_bytes=len(self.from_memory) * 9 // 10)
        self.assertEqual(status, 3)
        self.assertIn('run the same command again', errors)
        unfinished = self.work()
        self.assertGreater(len(unfinished['whowins-0.blocks']), len(self.from_memory) // 2)

        status, _, errors = self.finish([BINARY, 'solve', 'connect-four', *SAVING])
        self.assertEqual(status, 2)
        self.assertIn('another game', errors)
        self.assertTrue(self.work() == unfinished)

        # An entry that was being written when the power went.
        with open(self.folder / 'work/whowins-0.journal', 'ab') as journal:
            journal.write(b'\x40half')
        self.expect_saved([BINARY, *BOARD, *SAVING])

    def test_other_files_in_the_folder_stay(self):
        (self.folder / 'work').mkdir()
        (self.folder / 'work/notes.txt').write_text('mine')
        self.assertEqual(self.finish([BINARY, 'solve', 'connect-four', '--scratch', 'work'])[0], 0)
        self.assertEqual(self.work(), {'notes.txt': b'mine'})

    def test_a_game_with_no_layers_says_so(self):
        status, _, errors = self.finish([BINARY, 'solve', 'eight-puzzle', '--scratch', 'work'])
        self.assertEqual(status, 0)
        self.assertIn('no layers', errors)
        status, _, errors = self.finish([BINARY, 'solve', 'fifteen-puzzle', *SAVING, '--memory', '30M'])
        self.assertEqual(status, 3)
        self.assertIn('no layers', errors)


@unittest.skipUnless(PARALLEL.exists() and shutil.which('mpirun'), 'MPI is missing')
class Ranks(InFolder):
    def on(self, ranks, *words):
        return ['mpirun', '--quiet', '-n', str(ranks), str(PARALLEL), *words, '--threads', '1']

    def test_any_number_write_the_same_bytes(self):
        for ranks in range(1, 5):
            with self.subTest(ranks):
                self.expect_saved(self.on(ranks, *BOARD, *SAVING[:2 + 2 * (ranks % 2)]))
                (self.folder / 'out.solution').unlink()

    def test_an_error_on_one_rank_ends_all_with_one_message(self):
        (self.folder / 'work/whowins-1.blocks').mkdir(parents=True)
        status, output, errors = self.finish(self.on(3, *BOARD, *SAVING))
        self.assertEqual((status, output, errors.count('error:')), (2, '', 1))
        self.assertIn('whowins-1.blocks', errors)
        self.assertFalse((self.folder / 'out.solution').exists())

    def test_a_bad_question_gets_one_message(self):
        for words in (['solve', 'missing.game', *SAVING], ['solve', 'kuhn', *SAVING], ['solve', 'pim']):
            status, _, errors = self.finish(self.on(2, *words))
            self.assertEqual((status, errors.count('error:')), (2, 1), errors)

    def test_a_run_whose_rank_is_killed_resumes(self):
        with self.start(self.on(2, *BOARD, *SAVING)) as process:
            self.assertTrue(self.wait_for_a_layer(process))
            tasks = Path(f'/proc/{process.pid}/task').glob('*/children')
            os.kill(max(int(child) for task in tasks for child in task.read_text().split()), signal.SIGKILL)
            process.communicate(timeout=60)
        self.assertNotEqual(process.returncode, 0)
        self.assertIn('whowins-1.journal', self.work())
        self.expect_saved(self.on(2, *BOARD, *SAVING))


if __name__ == '__main__':
    unittest.main(argv=sys.argv[:1] + sys.argv[2:])
