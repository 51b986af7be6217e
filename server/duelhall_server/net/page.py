"""Serving the browser client. Fetching it changes nothing: only the WebSocket takes a seat."""

import gzip
import hashlib
import re
from functools import cache, lru_cache
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exception_handlers import http_exception_handler
from msgspec import Struct

from duelhall_server.ui.page_table import ROUTES

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
# Not from the system's table, which on Windows may call a module plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_TABLE = re.compile(r"/(t|watch)/[^/]+/?")
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
DEEPEST_PATH = 16


class _File(Struct, frozen=True):
    plain: bytes
    packed: bytes
    media_type: str
    tag: str


def _prepare(content: bytes, media_type: str) -> _File:
    tag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'  # weak, since it stands for both encodings
    return _File(content, gzip.compress(content, mtime=0), media_type, tag)


def _answer(request: Request, file: _File, status: int = 200) -> Response:
    headers = {**HEADERS, "ETag": file.tag, "Vary": "Accept-Encoding"}
    if status == 200 and request.headers.get("if-none-match") == file.tag:
        return Response(status_code=304, headers=headers)
    if _TAKES_GZIP.search(request.headers.get("accept-encoding", "")[:200]):
        return Response(file.packed, status, headers | {"Content-Encoding": "gzip"}, file.media_type)
    return Response(file.plain, status, headers, file.media_type)


def _is_page(path: str) -> bool:
    """By its form alone, so that the answer never tells whether a code exists."""
    return bool(_TABLE.fullmatch(path)) or any(route.pattern.fullmatch(path) for route in ROUTES.values())


def add_page(site: FastAPI, folder: Path) -> None:
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.suffix in _TYPES}

    @cache
    def asset_file(name: str) -> _File:
        return _prepare(paths[name].read_bytes(), _TYPES[paths[name].suffix])

    @lru_cache(DEEPEST_PATH)
    def index_file(depth: int) -> _File:
        """Every address in it is relative, so that it works under any path prefix."""
        # Named at once, or the browser would find the modules one level of imports at a time.
        modules = (
            f'<link rel="modulepreload" href="{{root}}web/{name}">'
            for name in sorted(paths)
            if name.endswith(".js")
        )
        html = (folder / "index.html").read_text("utf-8").replace("{modules}", "\n    ".join(modules))
        return _prepare(html.replace("{root}", "../" * depth or "./").encode(), "text/html")

    def client(request: Request, status: int = 200) -> Response:
        depth = request.scope["raw_path"].count(b"/") - 1  # as the browser counts: %2F is no slash
        return _answer(request, index_file(min(depth, DEEPEST_PATH)), status)

    @site.get("/")
    @site.head("/", include_in_schema=False)
    async def home(request: Request) -> Response:
        """The browser client. It is served at the address of every other page too."""
        return client(request)

    @site.get("/t/{code}")
    @site.head("/t/{code}", include_in_schema=False)
    async def invitation(request: Request, code: str) -> Response:
        """The browser client, which shows the invitation. The answer is the same for every code."""
        return client(request)

    @site.get("/t/{code}/", include_in_schema=False)
    async def invitation_with_slash(request: Request, code: str) -> Response:
        return client(request)

    @site.get("/web/{name:path}", include_in_schema=False)
    async def asset(request: Request, name: str) -> Response:
        if name not in paths:
            raise HTTPException(404)
        return _answer(request, asset_file(name))

    @site.exception_handler(404)
    async def other_page(request: Request, error: HTTPException) -> Response:
        """Not a route, which would hide those that are added after it."""
        path = request.scope["raw_path"].decode("latin-1")
        if request.method not in ("GET", "HEAD") or path.split("/")[1:2] in (["api"], ["web"]):
            return await http_exception_handler(request, error)
        return client(request, 200 if _is_page(path) else 404)
