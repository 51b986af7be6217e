"""Reading the files that people name on the command line."""

from pathlib import Path

from duelhall_shared.errors import Code, Refusal

MOST_BYTES = 5 * 1024 * 1024


def read_limited(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(Code.BAD_FILE, f"cannot read {path}: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise Refusal(Code.BAD_FILE, f"{path} is larger than the limit of 5 MiB")
    return data
