"""The client's modules on their own, and what holds them to the rest of the project."""

import hashlib
import json
import re
from random import Random

import msgspec
import pytest

from duelhall_server.games.registry import GAME_NAMES
from duelhall_shared import cues, drawings, layouts, pages, replies, scene
from duelhall_shared.taps import cell_taps
from tests.client.web.browsing import PHONE, WEB
from tests.support.once import recorded_frames
from tests.support.server import ROOT

TRANSCRIPTS = {path.stem: path.read_text() for path in (ROOT / "tests/client/transcripts").glob("*.json")}
DEFAULTS = json.loads(TRANSCRIPTS.pop("defaults"))

# Gives each step back with what really came of it.
_RUN = """async ([steps, defaults]) => {
    const { Conversation } = await import("/web/net/conversation.js");
    const talk = new Conversation(new Map());
    let entropy;
    const receive = (frame) => {
        const whole = JSON.stringify({ ...defaults[frame.type], ...frame });
        const reply = JSON.parse(whole.replaceAll("$entropy", entropy));
        if (reply.type === "welcome") return talk.welcomed(reply);
        if (reply.type === "error") {
            const silent = talk.isSilent(reply);
            return talk.refused(reply) ? "retry" : silent ? "ignore" : "show";
        }
        const update = talk.received(reply);
        if (!update) return null;
        const news = update.news.map((item) => item.text);
        return { screen: update.frame?.type ?? null, news, verdict: update.verdict };
    };
    const taken = steps.map((step) => {
        if (step.queue) talk.queue({ ...step.queue });
        if (step.waited) talk.sendAgain();
        if (step.send) {
            const send = talk.framesToSend().map((frame) => JSON.parse(frame));
            entropy ??= send.find((message) => message.type === "entropy")?.value;
            return { send };
        }
        if (step.hello) {
            const address = talk.frame?.type === "page" ? talk.frame.address : null;
            return { hello: { after: talk.cursor && { ...talk.cursor }, address } };
        }
        const outcome = step.receive && receive(step.receive);
        const asked = ["shows", "then"].find((key) => key in step);
        return asked ? { ...step, [asked]: outcome } : step;
    });
    return JSON.stringify(taken).replaceAll(entropy ?? "$entropy", () => "$entropy");
}"""


@pytest.fixture
def blank(browser, server):
    """A spare tab, which rests on a page of the server's that runs no script."""
    if not browser.spare_tabs[None]:
        browser.put_back(browser.new_tab(browser.chromium.new_context(**PHONE), None), None, server)
    return browser.spare_tabs[None][-1]


@pytest.mark.parametrize("name", sorted(TRANSCRIPTS))
def test_transcript(blank, name):
    steps = json.loads(TRANSCRIPTS[name])
    assert json.loads(blank.evaluate(_RUN, [steps, DEFAULTS])) == steps


def test_the_page_rebuilds_every_frame_as_others_get_it(blank, local_server):
    connections = [
        [[one.decode() for one in pair] for pair in frames] for frames in recorded_frames([local_server])
    ]
    script = """async (connections) => {
        const { Rebuilder } = await import("/web/net/once.js");
        const inOrder = (_, value) =>
            value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
        const same = (one, other) => JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);
        return JSON.parse(connections).flatMap((frames) => {
            const rebuilder = new Rebuilder();
            return frames.filter(([sent, whole]) => !same(rebuilder.whole(sent), JSON.parse(whole)));
        });
    }"""
    assert sum(map(len, connections)) > 1000 and blank.evaluate(script, json.dumps(connections))[:1] == []


def test_the_page_works_out_taps_as_the_server_does(blank):
    random, cases = Random(0), []
    items = [scene.Item("", prefix="drop "), scene.Item("", prefix="drop 2@"), scene.Item("", action="1,1 q")]
    for _ in range(300):
        paths = (" ".join(random.choices(("1,1", "1,2", "10,2"), k=random.randint(1, 3))) for _ in range(8))
        starts, ends = ("", "", "drop ", "drop 2@", "wait "), ("", "", " q", " 7", " big rook")
        legal = list(dict.fromkeys(random.choice(starts) + path + random.choice(ends) for path in paths))
        cases.append((legal, items, random.choice((None, {"3,3": legal[0]}))))
    script = """async (cases) => {
        const { cellTaps } = await import("/web/net/taps.js");
        return JSON.stringify(JSON.parse(cases).map((given) => cellTaps(...given)));
    }"""
    found = json.loads(blank.evaluate(script, msgspec.json.encode(cases).decode()))
    assert found == [cell_taps(*given) for given in cases]


def test_sha256(blank):
    texts = ["é" * length for length in (0, 1, 27, 28, 32, 100)]
    script = "async (texts) => texts.map((await import('/web/net/sha256.js')).sha256)"
    assert blank.evaluate(script, texts) == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def test_clocks_show_seconds_hours_or_days(blank):
    script = "async (times) => times.map((await import('/web/scene/seats.js')).clockText)"
    shown = blank.evaluate(script, [0, 0.2, 59.5, 3599, 3600, 86_399, 3 * 86_400 - 1])
    assert shown == ["0:00", "0:01", "1:00", "59:59", "1h 0m", "23h 59m", "2d 23h"]


def test_the_pages_types_are_the_protocols():
    declared = dict(re.findall(r"interface (\w+) \{(.*?)\}", (WEB / "protocol.d.ts").read_text(), re.DOTALL))
    structs = {
        name: kind
        for module in (scene, layouts, cues, drawings, replies, pages)
        for name, kind in vars(module).items()
        if isinstance(kind, type) and getattr(kind, "__struct_fields__", ()) and name != "SentOnce"
    }
    assert len(structs) > 40
    for name, kind in structs.items():
        tag = {kind.__struct_config__.tag_field} - {None}
        assert set(re.findall(r"(\w+)\??:", declared[name])) == {*kind.__struct_encode_fields__, *tag}, name


def test_no_client_and_no_table_names_a_game():
    folders = (ROOT / "client/duelhall_client", ROOT / "server/duelhall_server/table", ROOT / "shared")
    sources = [
        path
        for folder in folders
        for path in folder.rglob("*")
        if path.suffix in (".py", ".js", ".css", ".html")
    ]
    others = re.compile("|".join(GAME_NAMES[1:]), re.IGNORECASE)  # the first is the protocol's default
    assert len(sources) > 40 and [path.name for path in sources if others.search(path.read_text())] == []
