"""What choosing a spot, typing a line or going back comes to."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from duelhall_client.session import Session
from duelhall_client.tui.actions import Action, Cell, Copy, Edit, Pasted, SetValue, Unfold
from duelhall_client.tui.buttons import Chip
from duelhall_client.tui.display import Display, Entry
from duelhall_client.uploads import LONGEST_LINE, is_many_lines
from duelhall_client.wording import credited, side_initials
from duelhall_shared.invitations import invitation_link, read_invitation
from duelhall_shared.pages import Button, Buttons, Diagram, Page
from duelhall_shared.replies import Article, View
from duelhall_shared.scene import BACK_KEY, Choice, Control, Item
from duelhall_shared.text import counted, fold, is_quit, printable

_COPIED = Entry("note", "Copied, if your terminal allows it. Else hold Shift and drag.", "green")
_LINES_SHOWN = 6
_QUIT = Control("quit", "Quit", confirm="Leave now, and resign this game?")


def buttons_of(page: Page | None) -> Iterator[Button]:
    for part in page.parts if page else ():
        if isinstance(part, Buttons):
            yield from part.buttons


def _option(key: str, label: str, action: Action, detail: str = "") -> Chip:
    return Chip(("option", key), action, key, label, detail)


class Controls:
    def __init__(self, session: Session, shown: Display, copy: Callable[[str], None]) -> None:
        self.session, self.shown, self._copy = session, shown, copy

    def choose(self, action: Action) -> None:
        shown = self.shown
        if action == "close" and shown.dialog is None:
            shown.notice = None
        if not isinstance(action, Copy):
            shown.close_dialog()
        match action:
            case Button() | Control() if action.confirm:
                no, yes = _option("n", "No", "close"), _option("y", "Yes", replace(action, confirm=""))
                shown.open_dialog(Article(action.label, (action.confirm,)), no, yes)
            case Button():
                self._press(action.id)
            case SetValue():
                self._press(action.id, action.value)
            case Choice() if shown.view:
                self.session.choose(shown.view.address, shown.view.seq, action.id)
            case Control():
                self._answer_notice(action.command)
                if action.asks:
                    self.choose(Edit(action.asks, command=action.command))
                else:
                    self.session.type_line(action.command)
            case Cell():
                self._choose_cell(action.name)
            case Item() if action.action:
                self._act(action.action)
            case Item() if action.prefix:
                shown.prefix, shown.focus = "" if shown.prefix == action.prefix else action.prefix, None
            case Item():
                shown.refuse(action.why)
            case Edit():
                shown.editing = action
                shown.line.set(action.value)
            case Copy():
                self._copy(action.text)
                shown.add_to_log(_COPIED)
            case Pasted():
                self.session.take_file(action.text, is_text=True)
            case Unfold():
                shown.unfolded ^= {action.name}
            case Article():
                shown.open_dialog(action)
            case "menu" if shown.table:
                self._open_menu(shown.table)

    def _press(self, id: str, value: str | None = None) -> None:
        if page := self.shown.page:
            self.session.choose(page.address, page.step, id, value)

    def _answer_notice(self, line: str) -> None:
        notice, command = self.shown.notice, fold(line).split()[:1]
        if notice and any(answer.command.split()[:1] == command for answer in notice.controls):
            self.shown.notice = None

    def _open_menu(self, view: View) -> None:
        entries: list[tuple[str, Action, str]] = [(one.label, one, one.command) for one in view.controls]
        numbered = enumerate(credited(view.moves, view.seats), 1)
        moves = tuple(
            f"{number:>3} {side_initials(view.seats)[move.side]} {move.text}" for number, move in numbered
        )
        talk = tuple(f"{entry.who} {entry.text}".strip() for entry in self.shown.log if entry.kind != "move")
        for title, lines in (("All moves", moves), ("All chat and notes", talk)):
            entries += [(title, Article(title, lines), "")] * bool(lines)
        options = (_option(str(number), *entry) for number, entry in enumerate(entries, 1))
        self.shown.open_dialog(Article(f"Table {view.code}"), *options)

    def _act(self, action: str) -> None:
        position = self.shown.position
        if isinstance(position, Diagram):
            self.shown.prefix = ""
            self._press(position.id, action)
        else:
            self.session.act(action)

    def _choose_cell(self, cell: str) -> None:
        shown = self.shown
        leads_to, so_far = shown.targets().get(cell), shown.prefix
        if shown.pending:
            return
        if leads_to is None and so_far.split()[-1:] == [cell] and shown.further_choices(so_far):
            self._ask_further(so_far)
        elif leads_to is None and (instead := shown.prefix_instead(cell)) is not None:
            shown.prefix = instead
        elif leads_to is None and so_far and shown.board and shown.board.layout:
            shown.prefix = ""  # the piece is put down
        elif leads_to is None and shown.board and shown.board.layout and shown.begins_with_a_piece:
            shown.refuse("No move begins there")
        elif leads_to not in shown.taps:  # one that leads nowhere too: the server knows why it is wrong
            shown.pending = cell if leads_to else ""
            self._act(leads_to or so_far + cell)
        elif shown.further_choices(leads_to) == shown.taps[leads_to]:
            self._ask_further(leads_to)
        else:
            shown.prefix = leads_to

    def _ask_further(self, prefix: str) -> None:
        shown, choices = self.shown, self.shown.further_choices(prefix)
        position, board = shown.position, shown.board
        if len(choices) == 1 or position is None or board is None:
            self._act(next(iter(choices.values())))
            return
        are_keys = all(len(words) == 1 for words in choices)
        options = []
        for number, (words, action) in enumerate(choices.items(), 1):
            preview = (position.previews or {}).get(action)
            piece = board.layout.piece(preview.mark) if preview and board.layout else None
            label = piece.name if piece else words or "Stop here"
            options.append(_option(words if are_keys else str(number), label, Item(label, action=action)))
        cells = (board.label(word) if "," in word else word for word in prefix.split())
        shown.open_dialog(Article(f"{' '.join(cells)}: which?"), *options)

    def drag(self, start: str, end: str) -> None:
        """Pressing on `start` has chosen it, or else put it down again."""
        shown = self.shown
        if (again := shown.targets().get(start)) in shown.taps:
            shown.prefix = again
        if shown.prefix.split()[-1:] == [start] and not shown.dialog and end in shown.targets():
            shown.focus = ("cell", end)
            self._choose_cell(end)

    def send_edit(self, edit: Edit, text: str) -> None:
        if edit.command:
            self.session.type_line(f"{edit.command} {text}".strip())
        elif edit.value or edit.live or not self.session.take_file(text):  # a value is the server's word
            self._press(edit.id, text)

    def take_paste(self, text: str) -> bool:
        """Whether it is for a page that wants a file. Nothing is sent unseen."""
        is_file = is_many_lines(text) or len(text) > LONGEST_LINE
        if not (is_file and self.shown.page and self.session.conversation.file_wanted):
            return False
        lines = text.splitlines()
        first = [printable(line[:60].replace("\t", "  ")) for line in lines[:_LINES_SHOWN]]
        article = Article(
            f"Send {counted(len(lines), 'line')}?", (*first, *["…"] * (len(lines) > len(first)))
        )
        self.shown.editing = None
        self.shown.line.set("")
        self.shown.open_dialog(
            article, _option("y", "Send", Pasted("\n".join(lines))), _option("n", "Cancel", "close")
        )
        return True

    def type_line(self, text: str) -> None:
        shown, word = self.shown, fold(text)
        options = shown.dialog.options if shown.dialog else ()
        if option := next((option for option in options if word in (option.key, fold(option.label))), None):
            self.choose(option.action)
            return
        shown.close_dialog()
        if self.session.take_file(text):
            return
        if guarded := self._needing_a_yes(text):
            self.choose(guarded)
            return
        self._answer_notice(text)
        base, code = read_invitation(text)
        if shown.page:
            shown.focus = None
            text = invitation_link(base, code) if base and not text.startswith("/") else text
        # After choosing a card, a typed cell finishes the action.
        prefix, shown.prefix = shown.prefix, ""
        is_cell = len(text) <= 7 and text.strip("() ")[-1:].isdigit() and not text.startswith("/")
        if prefix and (board := shown.board) and board.layout:  # anything else is a whole move, such as Nf3
            is_cell = any(word in (cell, fold(board.label(cell))) for cell in board.layout.cells)
        if not prefix and text in shown.targets() and self.session.conversation.idle:
            shown.pending = text
        self.session.type_line(prefix + text if is_cell else text)

    def _needing_a_yes(self, text: str) -> Button | Control | None:
        conversation = self.session.conversation
        view, page = conversation.view, conversation.page
        at_table = view and (page is None or page.table == view.code)
        leaves = is_quit(text) or fold(text).partition(" ")[0] in ("/quit", "/exit")
        if leaves and view and at_table and view.you and view.phase == "playing":
            return None if fold(text) in map(fold, view.legal) else _QUIT  # it may be a move of the game
        buttons = buttons_of(page) if conversation.idle else ()
        return next((button for button in buttons if button.confirm and button.key == fold(text)), None)

    def go_back(self) -> None:
        shown, view = self.shown, self.shown.table
        entries: list[Button | Choice] = [*buttons_of(shown.page), *(view.choices if view else ())]
        back = [entry for entry in entries if entry.role == "back" or entry.key == BACK_KEY]
        if shown.prefix:
            shown.prefix = ""
        elif shown.page and shown.focus and shown.focus[0] == "cell" and not shown.by_mouse:
            shown.focus = None  # which gives the arrows back to the page
        elif shown.notice and not shown.call:
            shown.notice = None
        elif back:
            self.choose(back[0])
        elif view and view.you:
            self.session.type_line("")  # which closes whatever the table is asking
        else:
            shown.focus = None
