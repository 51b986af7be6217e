"""`python -m duelhall_server` is the `duel` command."""

from duelhall_server.cli.main import main

if __name__ == "__main__":
    main()
