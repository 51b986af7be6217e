"""Runs a command until standard input closes, so that a tunnel ends even with a Duel that is killed."""

import os
import subprocess
import sys
import threading


def main() -> int:
    try:
        program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        print(error.strerror)
        return 1

    def end_with_input() -> None:
        os.read(0, 1)
        program.terminate()
        try:
            program.wait(0.2)  # cloudflared would wait 30 s for its requests
        except subprocess.TimeoutExpired:
            program.kill()

    threading.Thread(target=end_with_input, daemon=True).start()
    return program.wait()


if __name__ == "__main__":
    sys.exit(main())
