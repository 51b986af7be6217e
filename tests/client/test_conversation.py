import json
from pathlib import Path

import pytest

from duelhall_client.conversation import Conversation, decode_reply
from duelhall_client.servers import normal_url
from duelhall_shared.invitations import read_invitation
from duelhall_shared.replies import Error, Welcome

TRANSCRIPTS = {path.stem: path.read_text() for path in Path(__file__).with_name("transcripts").glob("*.json")}
DEFAULTS = json.loads(TRANSCRIPTS.pop("defaults"))


def receive(talk, frame):
    """What came of it, in a transcript's words."""
    reply = decode_reply(json.dumps(DEFAULTS[frame["type"]] | frame))
    if isinstance(reply, Welcome):
        return talk.welcomed(reply)
    if isinstance(reply, Error):
        silent = talk.is_silent(reply)
        return "retry" if talk.refused(reply) else "ignore" if silent else "show"
    update = talk.received(reply)
    return update and {
        "screen": "view" if update.view else "page" if update.page else None,
        "news": [news.text for news in update.news],
        **({"verdict": update.verdict} if update.verdict else {}),
    }


@pytest.mark.parametrize("name", sorted(TRANSCRIPTS))
def test_transcript(name):
    talk, entropy = Conversation(), None
    for step in json.loads(TRANSCRIPTS[name]):
        sent = [json.loads(frame) for frame in talk.frames_to_send()] if "send" in step else []
        entropy = entropy or next((frame["value"] for frame in sent if frame["type"] == "entropy"), None)
        match json.loads(json.dumps(step).replace("$entropy", entropy or "")):
            case {"queue": message}:
                talk.queue(message)
            case {"send": frames}:
                assert sent == frames
            case {"receive": frame, "shows": outcome} | {"receive": frame, "then": outcome}:
                assert receive(talk, frame) == outcome, step
            case {"receive": frame}:
                receive(talk, frame)
            case {"waited": True}:
                talk.send_again()
            case _:
                assert talk.resumption == step["hello"]


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("duel.example.org", "https://duel.example.org"),
        ("LOCALHOST:8000/", "http://127.0.0.1:8000"),
        ("wss://Duel.example.org:443/play/ws", "https://duel.example.org/play"),
        ("[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_ways_to_name_a_server(typed, url):
    assert normal_url(typed) == url


@pytest.mark.parametrize(
    "pasted", ["<https://x.example/p/t/k7qf3mab>", "Play? https://x.example/p/t/K7QF3MAB/?via=chat."]
)
def test_ways_to_paste_an_invitation(pasted):
    assert read_invitation(pasted) == ("https://x.example/p", "K7QF3MAB")
    assert read_invitation(" k7qf-3mab ") == (None, "K7QF3MAB")
