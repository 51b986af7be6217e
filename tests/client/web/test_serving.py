"""The client's files over HTTP."""

import pytest

from tests.support.player import Player


@pytest.mark.parametrize(
    ("path", "status", "root"),
    [
        ("/", 200, "./"),
        ("/me", 200, "./"),
        ("/play/classic?x=/a/b", 200, "../"),
        ("/t/ABCDEFGH).", 200, "../"),
        ("/t/ABCDEFGH/", 200, "../../"),
        ("/watch/ABCDEFGH", 200, "../"),
        ("/review/ABCDEFGH/1", 200, "../../"),
        ("/no/such%2Fpage", 404, "../"),
    ],
)
def test_the_client_is_at_every_address(server, path, status, root):
    answer = server.get(path)
    assert answer.status_code == status and f'src="{root}web/main.js"' in answer.text
    assert "require-trusted-types-for 'script'" in answer.headers["content-security-policy"]


@pytest.mark.parametrize(
    "path", ["/api/nothing", "/web/nothing.js", "/web/%2e%2e/session.py", "/web/index.html"]
)
def test_a_missing_file_or_route_is_no_page(server, path):
    answer = server.get(path)
    assert answer.status_code == 404 and answer.headers["content-type"] == "application/json"


def test_the_answer_does_not_tell_whether_a_code_exists(server):
    code = Player(server).ask(type="new")["code"]
    for folder in ("t", "watch"):
        real, unreal = server.get(f"/{folder}/{code}"), server.get(f"/{folder}/AAAAAAAA")
        assert (real.status_code, real.content) == (unreal.status_code, unreal.content)


def test_files_are_compressed_for_those_who_take_it_and_not_sent_twice(server):
    packed = server.get("/web/main.js")
    assert packed.headers["content-encoding"] == "gzip" and packed.num_bytes_downloaded < len(packed.content)
    for encodings in ("identity", "gzip;q=0, br"):
        plain = server.get("/web/main.js", headers={"Accept-Encoding": encodings})
        assert "content-encoding" not in plain.headers and plain.content == packed.content
    assert server.get("/web/main.js", headers={"If-None-Match": packed.headers["etag"]}).status_code == 304
