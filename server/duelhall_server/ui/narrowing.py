"""One form, or one field, of any page as a page of its own, for those who type."""

import re
from functools import partial
from typing import Any
from urllib.parse import quote, unquote

from msgspec.structs import replace

from duelhall_server.kit.options import keyword
from duelhall_server.ui.intents import Go, Intent, Narrow, Run
from duelhall_server.ui.menu import TEXT_ID, Entry, Menu, Screen
from duelhall_server.ui.option_form import setting_in_words
from duelhall_server.ui.pages import draw_route
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import AnySection, Buttons, Field, Form, Input, Text
from duelhall_shared.scene import BACK_KEY
from duelhall_shared.text import quoted

_NARROWED = re.compile(r"(?P<whole>.*)[?&](?P<to>form|field)=(?P<id>[^&]*)")


def narrowed(whole: str, narrow: Narrow) -> str:
    return f"{whole}{'&' if '?' in whole else '?'}{narrow.to}={quote(narrow.id)}"


async def draw_page(session: Any, address: str) -> Screen:
    found = _NARROWED.fullmatch(address)
    if found is None:
        return await draw_route(session, address)
    whole, id = found["whole"], unquote(found["id"])
    if _NARROWED.fullmatch(whole) and (found["to"] == "form" or "field=" in whole):
        raise Refusal(Code.NOT_UNDERSTOOD, f"There is no page {quoted(address)}.")
    screen = await draw_page(session, whole)
    for form in (part for part in screen.parts if isinstance(part, Form)):
        if found["to"] == "form" and form.key == id:
            return _form_screen(screen, form, Go(whole))
        for field in form.fields:
            if found["to"] == "field" and field.id == id:
                return _field_screen(screen, field, Go(whole))
    raise Refusal(Code.BAD_OPTION, f"There is no option {quoted(id)} here.")


def typed_setting(screen: Screen, text: str) -> Intent | None:
    """KEY=VALUE, on any page with a form."""
    name, equals, value = text.partition("=")
    entry = screen.menu.entries.get(keyword(name)) if equals else None
    return entry.with_value(value.strip()) if entry and entry.with_value else None


async def _and_stay(session: Any, intent: Intent | None, narrow: Narrow) -> Intent | None:
    """A change leads to the whole page, perhaps at another address. This narrows it again."""
    while isinstance(intent, Run):
        intent = await intent.work(session, *intent.arguments)
    return Go(narrowed(intent.address, narrow)) if isinstance(intent, Go) else intent


def _form_screen(screen: Screen, form: Form, back: Go) -> Screen:
    menu, fields, here = Menu(), [], Narrow("form", form.key)

    def change(entry: Entry, value: str) -> Intent:
        return Run(_and_stay, (entry.with_value and entry.with_value(value), here))

    for field in form.fields:
        entry = screen.menu.entries[field.id]
        picked = Run(_and_stay, (entry.intent, here))
        button = menu.add(field.id, entry.button.label, picked, with_value=partial(change, entry))
        fields.append(replace(field, key=button.key))
    parts = (Form(tuple(fields)), Buttons((menu.back(back),)))
    return _within(screen, form.title, "Which one? (Enter goes back)", menu, parts)


def _field_screen(screen: Screen, field: Field, back: Go) -> Screen:
    menu, change, buttons = Menu(), screen.menu.entries[field.id].with_value, []
    assert change is not None
    chosen = {preset.value for preset in field.presets if preset.chosen}
    for number, preset in enumerate(field.presets, 1):
        picked = change(preset.value) or back
        if field.control == "some":
            switched = ",".join(sorted(chosen ^ {preset.value})) or "none"
            picked = Run(_and_stay, (change(switched), Narrow("field", field.id)))
        key = f"p{number}" if field.control == "text" else ""  # a bare number is a value there
        buttons.append(
            menu.add(preset.value, preset.label, picked, preset.help, key=key, chosen=preset.chosen)
        )
    parts = (
        Text((field.help,)),
        Input(TEXT_ID, "New value", submit="Set"),
        Buttons((*buttons, menu.add("back", "Back", back, key=BACK_KEY, role="back"))),
    )
    title = setting_in_words(field.label, field.presets, field.value)
    return replace(_within(screen, title, "Which? Or type a value", menu, parts), on_text=change)


def _within(screen: Screen, title: str, prompt: str, menu: Menu, parts: tuple[AnySection, ...]) -> Screen:
    kept: dict[str, Any] = {name: getattr(screen, name) for name in ("game", "over_table", "ref", "dress")}
    return Screen(title, prompt, menu, parts, default="back", **kept)
