import json

import pytest
from msgspec.structs import replace

from duelhall_client.conversation import Conversation
from duelhall_client.servers import normal_url
from duelhall_shared.invitations import read_invitation
from duelhall_shared.replies import Error, Welcome
from tests.support.rig import Rig


def test_an_unanswered_message_is_resent_with_its_id_and_holds_back_the_next():
    talk = Conversation()
    talk.welcomed(Welcome("token", "Ada", last_id=7))
    for text in ("first", "second"):
        talk.queue({"type": "line", "text": text})
    sent = talk.frames_to_send()
    assert [json.loads(frame)["id"] for frame in sent] == [8] and talk.frames_to_send() == []
    talk.welcomed(Welcome("token", "Ada", last_id=8))
    assert talk.frames_to_send() == sent
    assert talk.refused(Error("Unavailable", "", id=8)) and not talk.refused(Error("InvalidMove", "", id=8))
    assert json.loads(talk.frames_to_send()[0]) == {"type": "line", "text": "second", "id": 9}


@pytest.mark.parametrize(("played_seed", "verdict"), [(1, "Dice checked"), (2, "UNFAIR")])
def test_the_reveal_is_checked_against_the_commitment_seen_first(played_seed, verdict):
    talk, played = Conversation(), Rig(seed=played_seed)
    talk.received(Rig(seed=1).view(0))
    talk.received(played.view(0))
    played.type(0, "/resign")
    assert talk.received(played.view(0)).news[-1].text.startswith(verdict)


def test_entropy_is_sent_once_a_connection_and_missed_if_the_server_leaves_it_out():
    talk, rig = Conversation(), Rig()
    sealed = replace(rig.view(0), fairness=replace(rig.view(0).fairness, open=True))
    talk.received(sealed)
    sent = talk.frames_to_send()
    assert json.loads(sent[0])["commitment"] == rig.table.round.seal.commitment
    talk.received(sealed)
    assert talk.frames_to_send() == []
    talk.welcomed(Welcome("token", "Ada", last_id=0))
    talk.received(sealed)
    assert talk.frames_to_send() == sent
    rig.type(0, "/resign")
    assert "not used" in talk.received(rig.view(0)).news[-1].text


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
