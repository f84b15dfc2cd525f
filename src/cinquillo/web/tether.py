"""Runs a command until standard input ends, which it does when the parent dies, even by `kill -9`."""

import os
import subprocess
import sys
import threading
import time

GRACE_SECONDS = 1


def main() -> None:
    try:
        child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(str(error))

    def end_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        child.terminate()
        time.sleep(GRACE_SECONDS)
        child.kill()

    threading.Thread(target=end_with_parent, daemon=True).start()
    sys.exit(child.wait())


if __name__ == "__main__":
    main()
