import wave
from array import array
from itertools import pairwise

from duelhall_client.sound import RATE, Speaker, synthesise
from duelhall_shared.cues import Tone
from tests.support.waiting import wait_for


def install_player(folder, monkeypatch, script):
    (folder / "paplay").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "paplay").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))


def test_a_tone_has_its_length_and_pitch_and_a_rest_is_silent():
    samples = array("h", synthesise([Tone(440, 1000), Tone(0, 200)]))
    assert len(samples) == 1.2 * RATE and not any(samples[RATE:])
    assert 435 <= sum(a < 0 <= b for a, b in pairwise(samples)) <= 440


def test_the_systems_player_gets_a_wave_file(tmp_path, monkeypatch):
    install_player(
        tmp_path, monkeypatch, f'/bin/cp "$1" {tmp_path}/part && /bin/mv {tmp_path}/part {tmp_path}/heard.wav'
    )
    Speaker(ring_bell=None).play([Tone(440, 100)])
    wait_for((tmp_path / "heard.wav").exists)
    with wave.open(str(tmp_path / "heard.wav")) as heard:
        assert heard.getnframes() == RATE // 10


def test_a_player_that_fails_gives_way_to_the_bell(tmp_path, monkeypatch):
    install_player(tmp_path, monkeypatch, "exit 1")
    rings = []
    speaker = Speaker(lambda: rings.append("bell"))
    assert wait_for(lambda: speaker.play([Tone(440, 10)]) or rings) == ["bell"]
