"""The `lucena` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only take note, since no Python runs until the command ends.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["lucena", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
