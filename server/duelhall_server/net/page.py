"""Serving the browser client. Fetching it changes nothing: only the WebSocket takes a seat."""

import gzip
import hashlib
import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from duelhall_server.net.joining import joined_modules
from duelhall_server.ui.pages import Route

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
# Not from the system's table, which on Windows may call a module plain text.
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml; charset=utf-8",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_TABLE = re.compile(r"/(t|watch)/[^/]+/?")
_STYLE = re.compile(r'\s*<link rel="stylesheet" href="\{root\}web/([^"]+)">')
_ENTRY = re.compile(r'\s*<script type="module" src="\{root\}web/([^"]+)"></script>')
_FILE = re.compile(r'"\{root\}([^"?]+)"')
_ICON = re.compile(r'"(web/[^"]+)"')  # in the manifest
_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}
_PACKED = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
DEEPEST_PATH = 16


class _Files(StaticFiles):
    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        if not (media_type := _TYPES.get(Path(full_path).suffix)):
            raise HTTPException(404)
        response = super().file_response(full_path, stat_result, scope, status_code)
        response.headers.update(HEADERS | {"Content-Type": media_type})
        return response


def _serve_kept(site: FastAPI, path: str, content: bytes) -> str:
    """Gives its address from the root, which changes with the content, so that browsers may keep it."""
    version = hashlib.sha256(content).hexdigest()[:16]
    packed = cache(lambda: gzip.compress(content, 6, mtime=0))  # for each request, the script's takes 6 ms

    @site.api_route(f"/{path}", methods=["GET", "HEAD"], include_in_schema=False)
    async def kept(request: Request, v: str = "") -> Response:
        headers = HEADERS | _FOR_GOOD if v == version else HEADERS  # nodes differ during an upgrade
        media_type = _TYPES[Path(path).suffix]
        if media_type.startswith("text/") and "gzip" in request.headers.get("accept-encoding", ""):
            return Response(packed(), headers=headers | _PACKED, media_type=media_type)
        return Response(content, headers=headers, media_type=media_type)

    return f"{path}?v={version}"


def _serve_file(site: FastAPI, folder: Path, path: str) -> str:
    """The worker and the manifest are served from the root, since they reach no higher than their address."""
    content = (folder / path.removeprefix("web/")).read_bytes()
    if path.endswith(".webmanifest"):
        content = _ICON.sub(lambda icon: f'"{_serve_file(site, folder, icon[1])}"', content.decode()).encode()
    return _serve_kept(site, path, content)


def _joined_index(site: FastAPI, folder: Path) -> str:
    """index.html, with one style sheet and one script for all that it names, and a version for each file."""
    html = (folder / "index.html").read_text("utf-8")
    styles = "\n".join((folder / name).read_text("utf-8") for name in _STYLE.findall(html))
    (entry,) = _ENTRY.findall(html)
    sheet = _serve_kept(site, "web/styles/joined.css", styles.encode())
    script = _serve_kept(site, "web/joined.js", joined_modules(folder, entry).encode())
    tags = f'<link rel="stylesheet" href="{{root}}{sheet}">'
    tags += f'<script type="module" src="{{root}}{script}"></script>'
    html = _ENTRY.sub("", _STYLE.sub("", html))
    return _FILE.sub(lambda file: f'"{{root}}{_serve_file(site, folder, file[1])}"', html).replace(
        "{modules}", tags
    )


def _is_page(routes: Sequence[Route], path: str) -> bool:
    """By its form alone, so that the answer never tells whether a code exists."""
    return bool(_TABLE.fullmatch(path)) or any(route.pattern.fullmatch(path) for route in routes)


def add_page(site: FastAPI, folder: Path, routes: Sequence[Route]) -> None:
    index = _joined_index(site, folder)
    site.mount("/web", _Files(directory=folder))

    def client(request: Request, status: int = 200) -> Response:
        """Every address in it is relative, so that it works under any path prefix."""
        depth = request.scope["raw_path"].count(b"/") - 1  # as the browser counts: %2F is no slash
        return HTMLResponse(
            index.replace("{root}", "../" * min(depth, DEEPEST_PATH) or "./"), status, HEADERS
        )

    @site.get("/")
    @site.head("/", include_in_schema=False)
    async def home(request: Request) -> Response:
        """The browser client. It is served at the address of every other page too."""
        return client(request)

    @site.get("/t/{code}")
    @site.get("/t/{code}/", include_in_schema=False)
    @site.head("/t/{code}", include_in_schema=False)
    async def invitation(request: Request, code: str) -> Response:
        """The browser client, which shows the invitation. The answer is the same for every code."""
        return client(request)

    @site.exception_handler(404)
    async def other_page(request: Request, error: HTTPException) -> Response:
        """Not a route, which would hide those that are added after it."""
        path = request.scope["raw_path"].decode("latin-1")
        if request.method not in ("GET", "HEAD") or path.split("/")[1:2] in (["api"], ["web"]):
            return await http_exception_handler(request, error)
        return client(request, 200 if _is_page(routes, path) else 404)
