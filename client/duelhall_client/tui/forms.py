"""The parts of a page that hold a value. Each function gives the rows that it used."""

from duelhall_client.tui.actions import Copy, Edit, SetValue, Unfold
from duelhall_client.tui.buttons import Chip, draw_chips, draw_entries
from duelhall_client.tui.canvas import Box, Canvas
from duelhall_client.tui.display import Display
from duelhall_shared.pages import Field, FileBox, Form, Input, Preset, Share
from duelhall_shared.scene import Control


def draw_form(canvas: Canvas, room: Box, form: Form, display: Display) -> int:
    top, name = room.y, f"form {form.title}"
    if form.folded:
        is_open = name in display.unfolded
        keys = f"{form.key} {'-' if is_open else '+'}".lstrip()
        fold = Chip(("form", name), Unfold(name), keys, form.title or "More", form.summary)
        draw_entries(canvas, room, [fold])
        if not is_open:
            return 1
        room = room.below(1)
    else:
        room = room.below(canvas.heading(room, form.title))
    key_width = max((len(field.key) for field in form.fields), default=0)
    labels = min(room.width // 3, max((canvas.measure(field.label) for field in form.fields), default=0))
    for field in form.fields:
        x = canvas.write(room.x + 1, room.y, f"{field.key:>{key_width}} ", "yellow", bold=True)
        rows = canvas.paragraphs(Box(x, room.y, labels, 3), (field.label,))
        values = room.beside(key_width + labels + 3)
        room = room.below(max(rows, draw_chips(canvas, values, _chips(field), "paper")))
    return room.y - top


def _switch(on: bool) -> str:
    return "[✓] on" if on else "[ ] off"


def _chips(field: Field) -> list[Chip]:
    if field.control == "switch":
        on = field.value == "on"
        action = SetValue(field.id, "off" if on else "on")
        return [Chip(("field", field.id), action, "", _switch(on), field.help, "green" if on else "grey")]
    chips = [_preset_chip(field, preset) for preset in field.presets]
    if field.control == "text":
        own = not any(preset.chosen for preset in field.presets)
        label = f"[{field.value}_]" if own else "[other…]"
        edit = Edit(field.label, field.id, field.value * own)
        chips.append(Chip(("field", field.id), edit, "", label, field.help, "green" if own else "grey"))
    return chips


def _preset_chip(field: Field, preset: Preset) -> Chip:
    value, mark = preset.value, "(•)" if preset.chosen else "( )"
    if field.control == "some":
        values = (other.value for other in field.presets if other.chosen != (other is preset))
        value, mark = ",".join(values) or "none", "[✓]" if preset.chosen else "[ ]"
    target, ink = ("preset", f"{field.id} {preset.value}"), "green" if preset.chosen else "grey"
    label, about = f"{mark} {preset.label}", preset.help or field.help
    return Chip(target, SetValue(field.id, value), "", label, about, ink)


def draw_input(canvas: Canvas, room: Box, part: Input, display: Display) -> int:
    active = display.editing is not None and display.editing.id == part.id
    x = canvas.write(room.x + 1, room.y, f"{part.label} ", room=room.width // 2)
    submit = f" Enter: {part.submit}" if part.submit else ""
    box = Box(x, room.y, min(44, max(12, room.right - x - canvas.measure(submit))), 1)
    edit = Edit(part.label, part.id, part.value, live=not part.submit)
    about = f"Type, then Enter{f': {part.submit}' if part.submit else '.'}"
    focused = canvas.offer(("input", part.id), box, edit, about)
    canvas.fill(box, "lit" if focused or active else "bar")
    canvas.write(box.x, box.y, "▸" if focused else "[", "yellow" if focused else "dim")
    x = canvas.write(box.x + 1, box.y, display.line.shown if active else part.value, room=box.width - 3)
    canvas.write(x, box.y, "_" * (focused or active), "yellow")
    canvas.write(box.right - 1, box.y, "]", "dim")
    canvas.write(box.right + 1, box.y, submit.lstrip(), "dim", room=room.right - box.right - 1)
    return 1


def draw_file_box(canvas: Canvas, room: Box, part: FileBox, display: Display) -> int:
    """It needs no focus: what is typed or pasted anywhere on its page reaches it."""
    endings = f" ({', '.join(part.endings)})" * bool(part.endings)
    how = f"Type or drag in the file's path{endings}, or paste its lines."
    rows = canvas.paragraphs(room.beside(1), (part.label,))
    how = how if display.has_files else "Paste the file's lines here."
    return rows + canvas.paragraphs(room.below(rows).beside(1), (how,), "green")


def draw_sign_in(canvas: Canvas, room: Box) -> int:
    chip = Chip(("sign in", ""), Control("/login", "Sign in"), "", "Give your name and password", "/login")
    return draw_entries(canvas, room, [chip])


def draw_share(canvas: Canvas, room: Box, share: Share, display: Display) -> int:
    name = f"share {share.label}"
    hidden = share.secret and name not in display.unfolded
    x = canvas.write(room.x + 1, room.y, share.label, "grey", bold=True, room=room.width - 18)
    chips = [Chip(("copy", name), Copy(share.text), "", "Copy")]
    if share.secret:
        chips.append(Chip(("fold", name), Unfold(name), "", "Show" if hidden else "Hide"))
    rest = room.below(draw_chips(canvas, room.beside(x + 1 - room.x), chips)).beside(1)
    text, ink = "•" * 24 if hidden else share.text, "dim" if hidden else "blue" if share.is_link else "green"
    return rest.y - room.y + canvas.paragraphs(rest, (text,), ink)


def draw_device(canvas: Canvas, room: Box, display: Display) -> int:
    def command(text: str, label: str, detail: str, asks: str = "") -> Chip:
        return Chip(("device", text), Control(text, label, asks=asks), "", label, detail)

    others = [name for name in display.players if name != display.player]
    chips = [
        command("/sound", f"Sound      {_switch(display.sound)}", "/sound"),
        command("/motion", f"Animation  {_switch(display.motion)}", "/motion"),
        *(command(f"/player {name}", f"Play as {name}", "") for name in others),
    ]
    if display.players:
        chips.append(command("/player", "Another player…", "A new nickname, or a key", "Nickname or key"))
    return canvas.heading(room, "This terminal") + draw_entries(canvas, room.below(1), chips)
