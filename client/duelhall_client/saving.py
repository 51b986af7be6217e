"""Saving a file that the server has sent."""

from pathlib import Path

from duelhall_shared.replies import File


def save_file(file: File) -> str:
    """Says how it went. The server suggests a name, but never a place, and nothing is overwritten."""
    stem = "".join(letter for letter in Path(file.name).stem if letter.isalnum() or letter == "-")[:80]
    try:
        for copy in range(1, 1000):
            path = Path(f"{stem}{f'-{copy}' if copy > 1 else ''}.json")
            if not path.exists():
                path.write_text(file.text, "utf-8")
            if path.read_bytes().replace(b"\r\n", b"\n") == file.text.encode():
                break
    except OSError as error:
        return f"Could not save {path} here: {error.strerror}."
    return f"Saved {path.resolve()}"
