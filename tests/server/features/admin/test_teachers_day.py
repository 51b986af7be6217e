"""A teacher's day, with one command in a shell and none after it."""

import csv
import io

from tests.support.accounts import answer_to_hello, answer_to_login, new_host, signed_in
from tests.support.local_server import LocalServer
from tests.support.people import EAGER
from tests.support.player import X_WINS, play
from tests.support.waiting import wait_for

ODD = [("Martin", "Zoé"), ("Martin", "Zoé"), ("李", "明"), ("O'Neil", "=SUM(A1)")]
PUPILS = [*ODD, *((f"Lee{letter}", "Kim") for letter in "abcdefghjkmnopqrstuvwxyz")]
EXPORT = "\ufeffListe 6A;;\r\nNom;Prénom;Né(e) le\r\n" + "".join(f"{a};{b};01/02/2015\r\n" for a, b in PUPILS)


def cards_shown(teacher):
    return dict(teacher.parts("grid")[0]["rows"])


def test_a_teachers_day(tmp_path):
    with LocalServer(tmp_path, EAGER, members_only=True, no_rate_limits=False) as server:
        teacher = new_host(server)
        assert answer_to_hello(server, name="Stranger")["code"] == "MembersOnly"

        # A list of 28 becomes cards.
        teacher.press("Host"), teacher.press("Add a class"), teacher.upload(EXPORT.encode(), "6a.csv")
        teacher.press("Make 28 accounts")
        cards, path = cards_shown(teacher), teacher.parts("share")[0]["text"].removeprefix(server.url)
        assert list(cards)[:4] == ["Zoé Martin", "Zoé Martin 2", "明 李", "=SUM(A1) O'Neil"]
        stored = b"".join(file.read_bytes() for file in tmp_path.glob("duel.db*"))
        assert not any(
            secret.encode() in stored for secret in (*cards.values(), path.rpartition("/")[2], "01/02/2015")
        )
        sheet = server.get(path).text
        assert sheet.count("<svg") == 28 and all(password in sheet for password in cards.values())
        assert server.get(path).status_code == 404
        assert teacher.press("save")["notes"][-1]["file"] == {"name": "cards.html", "text": sheet}
        teacher.press("done"), teacher.press("renaming"), teacher.press("chat")

        # Two swap computers in the middle of a tournament's game.
        code = teacher.ask(type="tournament", system="round_robin", options={"pause": 0})["tournament"][
            "code"
        ]
        pupils = {name: signed_in(server, name, cards[name]) for name in ("Zoé Martin 2", "=SUM(A1) O'Neil")}
        for pupil in pupils.values():
            pupil.ask(type="join", code=code)
        teacher.line("/start")
        seated = sorted(pupils, key=lambda name: pupils[name].wait(phase="playing")["you"], reverse=True)
        play(*map(pupils.get, seated), *X_WINS[:2])
        for pupil in pupils.values():
            pupil.send(type="line", text="/logout")
            assert pupil.close_code() == 4004
        x = signed_in(server, seated[0], cards[seated[0]])

        # The other has lost their card.
        teacher.line("/admin"), teacher.press("Members"), teacher.choose("text", seated[1])
        teacher.press(seated[1]), teacher.press("Reset the password"), teacher.press("yes")
        assert answer_to_login(server, seated[1], cards[seated[1]])["code"] == "BadLogin"
        o = signed_in(server, seated[1], cards_shown(teacher)[seated[1]])
        assert o.view["rows"] == x.view["rows"] == ["X..", "O..", "..."]
        assert "chat off" in o.line("/msg psst")["reason"]
        play(x, o, *X_WINS[2:])
        wait_for(lambda: teacher.open(f"/tournaments/{code}/standings") and "wins" in teacher.text)
        assert seated[0] in teacher.press("csv")["notes"][-1]["file"]["text"]

        # The progress, for a spreadsheet.
        x.line("/menu")
        assert "locked names" in x.line("/nick Boss")["reason"]
        teacher.line("/admin"), teacher.press("Progress")
        text = teacher.press("Save as a spreadsheet")["notes"][-1]["file"]["text"]
        assert text.startswith("\ufeff")
        rows = {row["name"]: row for row in csv.DictReader(io.StringIO(text[1:]))}
        assert {name.removeprefix("'") for name in rows} == {*cards, teacher.name}
        assert not any(
            cell.startswith(("=", "+", "-", "@")) for row in rows.values() for cell in row.values()
        )
        winner = rows.get(seated[0]) or rows[f"'{seated[0]}"]
        assert [winner[column] for column in ("games", "wins", "classic wins", "rungs", "rating")] == [
            *"1110",
            "",
        ]
        assert rows["Zoé Martin 2"]["in the class list"] == "Zoé Martin"
