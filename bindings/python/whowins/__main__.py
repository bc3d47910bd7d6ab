"""`python -m whowins` is the command line."""

import os
import signal
import sys

from . import _core

if __name__ == '__main__':
    # Python ignores this signal, but a command should end quietly when its reader has gone.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # The program's memory guard ticks on a timer, which must not outlive the interpreter's own teardown.
    status = _core.run_program([os.fsencode(word) for word in sys.argv])
    signal.setitimer(signal.ITIMER_PROF, 0)
    sys.exit(status)
