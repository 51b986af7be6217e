"""The client's files over HTTP."""

import mimetypes
import re

import httpx
import pytest
from fastapi import FastAPI

from duelhall_server.cli.hosting import PAGE_FOLDER
from duelhall_server.net.joining import joined_modules
from duelhall_server.net.page import POLICY, add_page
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
    assert answer.status_code == status and f'src="{root}web/joined.js?v=' in answer.text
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
    plain = server.get("/web/main.js", headers={"Accept-Encoding": "identity"})
    assert "content-encoding" not in plain.headers and plain.content == packed.content
    assert server.get("/web/main.js", headers={"If-None-Match": packed.headers["etag"]}).status_code == 304


def test_the_joined_script_is_the_same_compressed_or_not(server):
    packed, plain = (
        server.get("/web/joined.js", headers={"Accept-Encoding": way}) for way in ("gzip", "identity")
    )
    assert packed.content == plain.content and "content-encoding" not in plain.headers
    assert (
        packed.num_bytes_downloaded < len(plain.content) / 2 and "Accept-Encoding" in packed.headers["vary"]
    )


def test_a_first_visit_needs_one_script_and_one_style_sheet_which_may_be_kept(server):
    files = re.findall(r'(?:src|href|content)="\.(/[^"]+)"', server.get("/").text)
    joined = [address for address in files if re.match(r"/web/.*\.(css|js)", address)]
    assert [address.partition("?")[0] for address in joined] == ["/web/styles/joined.css", "/web/joined.js"]
    assert not re.search(r"^import ", server.get(joined[1]).text, re.MULTILINE)
    assert server.get(joined[1]).text.startswith("//# allFunctionsCalledOnLoad\n")  # it counts only there
    for address in files:
        assert "immutable" in server.get(address).headers["cache-control"]
        assert server.get(f"{address}0").headers["cache-control"] == "no-cache"  # another release's
        headers = server.get(address).headers
        assert (headers["content-security-policy"], headers["x-content-type-options"]) == (POLICY, "nosniff")


async def test_a_module_is_a_script_whatever_the_system_calls_it(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    add_page(site := FastAPI(), PAGE_FOLDER, ())
    async with httpx.AsyncClient(transport=httpx.ASGITransport(site), base_url="http://duel") as client:
        assert (await client.get("/web/main.js")).headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("export default 1;", "b.js .*export default"),
        ("export let changing = 1;", "b.js .*export let"),
        ('import * as all from "./c.js";', "b.js .*import . as all"),
        ('import { a } from "./a.js";', "a.js → b.js → a.js"),
    ],
)
def test_a_module_that_cannot_be_joined_is_named(tmp_path, source, cause):
    (tmp_path / "a.js").write_text('import { b } from "./b.js";')
    (tmp_path / "b.js").write_text(source)
    with pytest.raises(ValueError, match=cause):
        joined_modules(tmp_path, "a.js")
