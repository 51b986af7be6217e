"""What is wrong with a JSON file, in a player's words instead of msgspec's."""

import re

import msgspec

from duelhall_shared.text import counted, quoted

_KINDS = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a set of fields in { }",
    "null": "empty",
}
_ITEMS = {'"actions"': "action", '"chance"': "draw"}


def explain(error: msgspec.ValidationError, whole: str) -> str:
    """`whole` names the thing that was read, such as "the record"."""
    problem, _, path = str(error).rpartition(" - at `") if str(error).endswith("`") else ("", "", "")
    if not problem:
        problem, path = str(error), ""
    place = _place(path) or whole
    if found := re.fullmatch(r"Object missing required field `(\w+)`", problem):
        return f'{place} has no "{found[1]}"'
    if found := re.fullmatch(r"Expected `(\w+)[^`]*`, got `(\w+)`", problem):
        wanted, given = (_KINDS.get(kind, "something else") for kind in found.groups())
        return f"{place} should be {wanted}, and is {given}"
    if found := re.match(r"Expected `(\w+)` (?:of length )?([<>]= )?(\d+)", problem):
        bound = {"<= ": "at most ", ">= ": "at least "}.get(found[2], "")
        if unit := {"str": "character", "array": "item"}.get(found[1]):
            return f"{place} should have {bound}{counted(int(found[3]), unit)}"
        return f"{place} should be {bound}{found[3]}"
    if problem.startswith("Invalid enum value "):
        value = problem.removeprefix("Invalid enum value ").strip("'\"")
        return f"{place} cannot {'hold' if path.startswith('key') else 'be'} {quoted(value)}"
    return f"{place} cannot be read"


def _place(path: str) -> str:
    """`$.chance[2][1]` is "item 2 of draw 3"."""
    steps: list[str] = []
    for field, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        if field:
            steps.append(f'"{field}"')
        elif steps and steps[-1] in _ITEMS:
            steps[-1] = f"{_ITEMS[steps[-1]]} {int(index) + 1}"
        else:
            steps.append(f"item {int(index) + 1}")
    return " of ".join(reversed(steps))
