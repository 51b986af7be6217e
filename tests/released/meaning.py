"""What it takes for a frame of today to mean what a released one meant.

Everything must be equal, except that fields, choices with new keys, notes and rows of a page may be added,
sentences may be reworded, and times may have run on. `chance` names the fields that a toss or a deal decides:
of those only the type is compared. "cards" in it stands for the legal actions that depend on a hand.
"""

import json
import re

SENTENCES = {"status", "prompt", "played", "info", "lines", "detail", "why", "words"}
SENTENCES_OF = {("view", "title"), ("page", "title"), ("error", "reason"), ("notes", "text"), ("bot", "text")}
HASHES = {"commitment", "seed", "terms"}
TIMES = {"clock", "clock_ends", "deadline"}
SLACK_SECONDS = 90
# These say something by their absence too.
ABSENT_IS_FALSE = {"away", "bot", "card", "chosen", "draws", "goodbye", "guarded", "home", "id", "invitation"}
ABSENT_IS_FALSE |= {"last", "line", "marks", "open", "owner", "seed", "values", "window", *TIMES}


def differences(old, new, chance=()):
    """In words, each with its path."""
    kind = "bot" if old.get("bot") else old.get("type", "frame")
    return list(_compare(old, new, (kind,), set(chance)))


def _compare(old, new, path, chance):
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _fields(old, new, path, chance)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for was, now in zip(old, new, strict=True):
            yield from _compare(was, now, path, chance)
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield _changed(path, old, new)


def _changed(path, old, new):
    return f"{'.'.join(path)} was {old!r:.300} and is {new!r:.300}"


def _fields(old, new, path, chance):
    for key in sorted(ABSENT_IS_FALSE - old.keys() - chance):
        if new.get(key) and not (key == "id" and len(path) > 1):  # only a frame's own id answers a message
            yield _changed((*path, key), None, new[key])
    for key, was in old.items():
        now, here = new.get(key), (*path, key)
        if key == "more":
            continue
        if key in chance:
            holds = None in (was, now) or type(was) is type(now)
        elif key not in new:
            holds = False
        elif key in SENTENCES or here[-2:] in SENTENCES_OF:
            holds = type(was) is type(now) and all(key in str(now) for key in _keys_in(was))
        elif key in HASHES:
            holds = isinstance(now, str) and len(now) == len(was) and re.fullmatch("[0-9a-f]+", now)
        elif key in TIMES and not isinstance(was, str):  # in a record, `clock` is an option
            holds = isinstance(now, int | float) and abs(now - was) < SLACK_SECONDS
        elif key in ("n", "now"):
            holds = isinstance(now, int | float)
        elif key == "legal" and "cards" in chance:
            holds = [a for a in was if " " not in a] == [a for a in now if " " not in a]
        else:
            yield from _PARTS.get(key, _compare)(was, now, here, chance)
            continue
        if not holds:
            yield _changed(here, was, now)


def _keys_in(sentences):
    return re.findall(r"<token \d+>", str(sentences))


def _choices(old, new, path, chance):
    by_key = {choice["key"]: choice for choice in new}
    if len(by_key) < len(new):
        yield f"two choices share a key in {new}"
    for choice in old:
        yield from _compare(choice, by_key.get(choice["key"]), (*path, choice["key"]), chance)


def _notes(old, new, path, chance):
    for note in old:
        attempts = [list(_compare(note, other, path, chance)) for other in new if note.keys() <= other.keys()]
        yield from min(attempts, key=len, default=[_changed(path, note, new)])


def _rows(old, new, path, chance):
    if not isinstance(old, list):  # an error's table is a code
        yield from _compare(old, new, path, chance)
        return
    for row in old:
        kept = row[:1] if row[0].startswith("/") else row  # what /help says of a command is a sentence
        if not any(other[: len(kept)] == kept for other in new):
            yield _changed(path, row, new)


def _file(old, new, path, chance):
    was, now = ({**file, "text": json.loads(file["text"])} for file in (old, new))
    yield from _compare(was, now, path, chance | {"key"})


_PARTS = {"choices": _choices, "notes": _notes, "table": _rows, "file": _file}
