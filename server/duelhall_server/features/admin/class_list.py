"""Reading the names in a class list, as a school's system exports it or a teacher types it."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from duelhall_server.hall.names import check_name
from duelhall_server.kit.spreadsheet import Row, heading, read_rows, split_lines
from duelhall_server.kit.text_files import bad_file, bad_line, decode_text
from duelhall_shared.errors import Refusal
from duelhall_shared.text import fold, quoted

MOST_NAMES = 1000
LONGEST_NAME = 100
_MOST_LINES, _MOST_TITLES = 5 * MOST_NAMES, 4

# Headings in English, French, German and Spanish, without the words below and without spaces.
_HEADINGS = {
    "first": "first firstname firstnames givenname givennames forename forenames prenom prenoms "
    "vorname vornamen",
    "called": "preferredname preferredfirstname preferredforename prenomusage prenomusuel rufname",
    "last": "last lastname surname familyname nomfamille nomusage nachname familienname zuname apellido "
    "apellidos primerapellido segundoapellido apellido1 apellido2 1apellido 2apellido 1oapellido 2oapellido "
    "apellidopaterno apellidomaterno",
    "full": "fullname displayname nickname firstnamelastname lastnamefirstname lastfirst surnameforename "
    "namesurname nomcomplet nomprenom nomsprenoms prenomnom namevorname nachnamevorname vornamenachname "
    "vornachname vollstandigername nombrecompleto apellidosnombre apellidosnombres nombreapellidos",
    "name": "name names namen nom noms",  # the last name, beside a first
    "nombre": "nombre nombres",  # the first name, beside a last
}
_KINDS = {word: kind for kind, words in _HEADINGS.items() for word in words.split()}
_PUPIL = re.compile(
    r"(student|pupil|child|learner|member|player|participant|eleve|etudiant|schuler(in|innen)?|alumn[oa]|estudiante)s?"
)
_FILLERS = {"s", "of", "the", "and", "legal", "d", "l", "de", "du", "des", "et", "der", "und", "in", "innen"}
_FILLERS |= {"a", "as", "del", "y"}
_TITLE_WORD = (
    r"\b(class(e|es)?|(klassen|schuler)?liste?|klasse|clase|curso|grupo|groupe?|year|grade|lista(do)?|club|ecole"
    r"|colegio)\b"
)  # which may also be somebody's last name
_TITLE = re.compile(
    rf"^(#|//|sep=)|:|\b\d{{4}}\b|^{_TITLE_WORD}|{_TITLE_WORD}.*\d|\b(class|school|roster|report|export(ed)?)\b"
)
_FOOTER = re.compile(
    r"(total|summe|gesamt|anzahl|effectif|printed|exported|generated)\b.*[\d:]|totals?$|source:|end of |#+ "
    rf"|(page|seite|pagina|count)\W*\d+(\W*(of|von|de|sur)?\W+\d+)?\W*$|\d+ ({_PUPIL.pattern}|rows|records)$"
)
_OTHER_HEADINGS = {
    "id",
    "no",
    "nr",
    "class",
    "classe",
    "klasse",
    "curso",
    "email",
    "e mail",
    "username",
    "login",
}
_BULLET = re.compile(r"^\s*(\d{1,4}[.)]|[-*•·–])\s+")


class ClassList(Struct, frozen=True):
    names: list[str]
    left_out: list[str]  # lines that were taken for a title or a total, or hold no name


class _Line(NamedTuple):
    number: int
    cells: list[str]  # that could be a name, or a part of one
    is_prose: bool  # they are written as in "Lovelace, Ada"


def read_class_list(data: bytes) -> ClassList:
    lines = split_lines(unicodedata.normalize("NFC", decode_text(data)))
    if sum(any(map(str.isalpha, line)) for line in lines) > _MOST_LINES:
        raise _too_many()
    rows = read_rows(lines, _likeness)
    at, header = next(rows, (0, []))
    if not _likeness(header):
        _check_is_no_header(lines)
        at = 0
    found = dict(_by_header(header, rows) if at and len(header) > 1 else _by_line(lines, at))
    found = {line: name for line, name in found.items() if any(map(str.isalpha, name))}
    if not found:
        raise bad_file("the list holds no name")
    if len(found) > MOST_NAMES:
        raise _too_many()
    for line, name in found.items():
        try:
            check_name(name, LONGEST_NAME)
        except Refusal as refusal:
            raise bad_line(line, f"{quoted(name)} cannot be a name. {refusal}") from None
    unused = ((n, line.strip(',;|"\t\r\n ')) for n, line in enumerate(lines, 1) if n != at and n not in found)
    return ClassList(list(found.values()), [f"line {n}: {quoted(text)}" for n, text in unused if text])


def _check_is_no_header(lines: Sequence[str]) -> None:
    """Or a table without a column of names, or with one that is called otherwise, would be read as names."""

    def likeness(cells: list[str]) -> int:
        is_words = len(cells) > 1 and not any(map(str.isdigit, "".join(cells)))
        return is_words and len(_OTHER_HEADINGS.intersection(map(heading, cells)))

    line, cells = next(read_rows(lines, likeness), (0, []))
    if likeness(cells):
        raise bad_line(line, 'no column is headed "Name", or "First name" and "Last name"')


def _too_many() -> Refusal:
    return bad_file(f"the limit for a class list is {MOST_NAMES:,} names")


def _kind(cell: str) -> str:
    """Of name that a column with this heading holds. That of a parent or a teacher is none."""
    words = [
        word for word in heading(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)).split() if word not in _FILLERS
    ]
    rest = [word for word in words if not _PUPIL.fullmatch(word)]
    return _KINDS.get("".join(rest), "") if rest else "pupil" * bool(words)


def _likeness(cells: list[str]) -> int:
    """A bare "Pupils" may be the title above the header."""
    kinds = set(map(_kind, cells[:100])) - {""}
    return 1000 * len(kinds - {"pupil"}) + min(len(cells), 999) if kinds else 0


def _by_header(header: list[str], rows: Iterable[Row]) -> Iterator[tuple[int, str]]:
    def columns(*kinds: str) -> list[int]:
        """Those of the first of these kinds that is there."""
        found = ([at for at, cell in enumerate(header) if _kind(cell) == kind] for kind in kinds)
        return next(filter(None, found), [])

    first, last = columns("first", "called", "nombre")[:1], columns("last", "name")
    if not (first and last):  # "Name" is the first name beside "Surname"
        first, last = columns("name")[:1], columns("last")
    if last and "apellido" not in fold(header[last[0]]):  # of which there are two
        last = last[:1]
    whole = (
        [] if first and last else columns("full", "name", "nombre", "pupil", "first", "called", "last")[:1]
    )
    for line, cells in rows:
        given, family, name = (
            " ".join(word for at in wanted for cell in cells[at : at + 1] for word in cell.split())
            for wanted in (first, last, whole)
        )
        if cells == header or _is_footer(cells):
            continue
        if whole and name and len(cells) > len(header) and whole == [len(header) - 1]:
            name = f"{name}, {cells[len(header)]}"  # Last, First without its quotes
        is_whole_already = family.startswith(f"{given} ") or family.endswith(f", {given}")
        yield line, _in_order(name if whole else family if is_whole_already else f"{given} {family}")


def _is_footer(cells: Sequence[str]) -> bool:
    return _FOOTER.match(fold(" ".join(cells))) is not None


def _in_order(name: str) -> str:
    """From "Lovelace, Ada"."""
    last, comma, first = name.partition(",")
    return " ".join((f"{first} {last}" if comma and "," not in first else name).split())


def _by_line(lines: Sequence[str], after: int) -> Iterator[tuple[int, str]]:
    """Without a header, or under one of a single column. Beside a name may be a class or a date."""
    wanted = ((n, line) for n, line in enumerate(lines[after:], after + 1) if not _is_footer([line]))
    rows = [row for row in (_read_line(n, line) for n, line in wanted) if row.cells]
    looks = [_TITLE.search(fold(" ".join(row.cells))) is not None for row in rows]
    if not after and True in looks[:_MOST_TITLES] and not looks[-1]:  # or they are names: "Club member 1"
        rows = rows[max(n for n, is_title in enumerate(looks[:_MOST_TITLES], 1) if is_title) :]
    # Where most first cells hold a whole name, a word beside it is no part of that.
    is_whole = 2 * sum(" " in row.cells[0] for row in rows) > len(rows)
    for line, cells, is_prose in rows:
        if len(cells) > 2 and (is_prose or not is_whole or len(rows) == 1):
            advice = 'Put one name a line, or a header like "First name;Last name" above them'
            raise bad_line(line, f"it is unclear which of these is the name. {advice}")
        yield line, _in_order(", ".join(cells) if is_prose else cells[0] if is_whole else " ".join(cells))


def _read_line(number: int, line: str) -> _Line:
    line = _BULLET.sub("", line).strip()
    if line.count('"') % 2:
        raise bad_line(number, 'a quote (") is opened and never closed')
    separator = next((mark for mark in "\t;|" if mark in line), ",")
    try:
        cells = [
            cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        ]
    except csv.Error as error:
        raise bad_line(number, f"this cannot be read ({error})") from None
    worded = [cell for cell in cells if any(map(str.isalpha, cell))]
    names = [cell for cell in worded if len(cell) > 1 and not re.search(r"[\d@]", cell)]
    if worded and len(worded[0]) > 4 and "@" not in worded[0] and " " in worded[0]:  # "Emma Smith 2"
        names = [worded[0], *(cell for cell in names if cell is not worded[0])]
    return _Line(number, names or worded[:1], separator == "," and ", " in line and '"' not in line)
