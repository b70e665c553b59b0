"""The `rulesolve` command, which runs in the same compiled module as the rest of the package."""

import signal
import sys

from rulesolve._native import run_command


def main() -> int:
    """Runs the command with this process's arguments, and gives its exit code."""
    # The command answers Ctrl-C itself, but only if no other handler is in place. An ignored signal stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
