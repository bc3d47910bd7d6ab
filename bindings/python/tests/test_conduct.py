"""Living inside someone else's program: threads, Ctrl-C, progress, memory and the end of the process."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from games import Marbles

import whowins as ww
from whowins._progress import ProgressOption


class Enough(Exception):
    pass


def long_solve(progress: ProgressOption = None) -> ww.Result:
    return ww.solve('connect-four', params={'columns': 6, 'rows': 5}, method='all', progress=progress)


def delay_of_ctrl_c(work: Callable[[], object], after: float = 0.15) -> float:
    sent = []

    def press() -> None:
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    threading.Timer(after, press).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    return time.perf_counter() - sent[0]


@pytest.fixture(autouse=True)
def usual_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background starts by ignoring it.


@pytest.mark.parametrize(
    'work',
    [
        long_solve,
        lambda: ww.solve(Marbles(10**9)),
        lambda: ww.nim(10**9, rule='grundy', search=10**9),
        lambda: ww.solve(*np.random.default_rng(1).integers(0, 100, (2, 40, 40))),
    ],
)
def test_ctrl_c_stops_the_work_at_once(work: Callable[[], object]) -> None:
    # This also shows that the GIL is released, since the signal comes from another thread.
    assert any(delay_of_ctrl_c(work) < 0.1 for _ in range(5))  # A busy machine may spoil some tries.
    assert ww.solve('pim').outcome == 'loss'

    def is_idle() -> bool:
        before = time.process_time()
        time.sleep(0.1)
        return time.process_time() - before < 0.005

    assert any(is_idle() for _ in range(100))


def test_a_result_still_works_after_one_of_its_methods_was_stopped() -> None:
    stops: list[Exception] = []

    def stop_if_asked(_: ww.Progress) -> None:
        if stops:
            raise stops.pop()

    result = ww.solve('pim', params={'n': 100_000}, progress=stop_if_asked)
    stops.append(Enough())
    with pytest.raises(Enough):
        result.verify()
    assert result.verify()


@pytest.mark.parametrize('work', [long_solve, lambda progress: ww.solve(Marbles(10**9), progress=progress)])
def test_progress_comes_on_the_callers_thread_and_may_stop_the_work(work: Callable[..., object]) -> None:
    def watch(progress: ww.Progress) -> None:
        assert threading.current_thread() is threading.main_thread()
        assert progress.stage in str(progress)
        if progress.done > 0:
            raise Enough

    with pytest.raises(Enough):
        work(watch)


def test_progress_is_shown_only_when_asked_for(capsys: pytest.CaptureFixture[str]) -> None:
    delay_of_ctrl_c(long_solve, 1.3)
    assert capsys.readouterr() == ('', '')
    delay_of_ctrl_c(lambda: long_solve(True), 1.6)
    shown = capsys.readouterr().err
    assert 'iB' in shown and shown.endswith(' \r')


def solve_one(size: int) -> ww.Result:
    forms = (
        lambda: ww.solve(Marbles(size)),
        lambda: ww.solve('pim', params={'n': size}),
        lambda: ww.nim(size, take=[1, 2, 3]),
    )
    return forms[size % 3]()


def test_calls_from_several_threads() -> None:
    shared = [ww.solve(Marbles(200)), ww.solve('pim', params={'n': 200})]
    with ThreadPoolExecutor(8) as pool:
        solved = pool.map(solve_one, range(1, 100))
        values = pool.map(lambda size: ww.solve([[size, 0], [0, 1]]).value[0], range(1, 100))
        assert all(pool.map(ww.Result.verify, shared * 8))
        assert [result.outcome == 'loss' for result in solved] == [size % 4 == 0 for size in range(1, 100)]
        assert list(values) == [Fraction(size, size + 1) for size in range(1, 100)]


@pytest.mark.filterwarnings('ignore:.*fork:DeprecationWarning')
def test_results_come_back_from_forked_processes() -> None:
    ww.solve('battle-of-the-sexes')  # So that the library has started its threads.
    with ProcessPoolExecutor(2, multiprocessing.get_context('fork')) as pool:
        assert [result.outcome for result in pool.map(solve_one, [3, 4, 5])] == ['win', 'loss', 'win']
        assert len(pool.submit(ww.solve, 'battle-of-the-sexes').result(30).equilibria) == 3


def test_nothing_leaks() -> None:
    def in_use(rounds: int) -> tuple[int, int, int]:
        for _ in range(rounds):
            ww.solve([[2**70, 0.5], [0, '1/3']]).explain()
            ww.roulette('red', stake='x')
            ww.play(Marbles(3)).values()
            with pytest.raises(ww.InputError):
                ww.solve(text='players A\nstate x: 0..1 = y\n')
        gc.collect()
        sys._clear_type_cache()  # It keeps up to 4,096 names of attributes.
        pages = int(Path('/proc/self/statm').read_text().split()[1])
        return sys.getallocatedblocks(), pages * os.sysconf('SC_PAGESIZE'), len(os.listdir('/proc/self/fd'))

    # A leak shows in every stretch, but the allocator's growth only in some.
    readings = [in_use(rounds) for rounds in (100, 400, 400, 400)]
    blocks, size, files = (min(b - a for a, b in zip(kind, kind[1:])) for kind in zip(*readings))
    assert blocks < 200 and size < 2**19 and files == 0


@pytest.mark.parametrize(
    'game', ['"connect-four", params={"columns": 6, "rows": 5}, method="all"', 'Marbles(10**9)']
)
def test_the_process_may_end_while_a_daemon_thread_solves(game: str) -> None:
    script = (
        'import threading, time, whowins as ww; from games import Marbles\n'
        'kept = ww.solve(Marbles())\n'
        f'threading.Thread(target=lambda: ww.solve({game}), daemon=True).start()\n'
        'time.sleep(0.2)\n'
    )
    ended = subprocess.run(
        [sys.executable, '-c', script], cwd=Path(__file__).parent, capture_output=True, timeout=30
    )
    assert (ended.returncode, ended.stderr) == (0, b'')
