"""Serving the browser client's files. Fetching them changes nothing: only the WebSocket takes a seat."""

import hashlib
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response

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


def add_page(site: FastAPI, folder: Path) -> None:
    assets = {path.name: path for path in folder.iterdir() if path.suffix in _TYPES}

    def page(root: str) -> Response:
        """Every address in it is relative, so that it works under any path prefix."""
        html = (folder / "index.html").read_text("utf-8").replace("{root}", root)
        return Response(html, media_type="text/html", headers=HEADERS)

    @site.get("/")
    @site.head("/", include_in_schema=False)
    async def home() -> Response:
        """The browser client."""
        return page("./")

    @site.get("/t/{code}")
    @site.head("/t/{code}", include_in_schema=False)
    async def invitation(code: str) -> Response:
        """The browser client, which asks to join this table. The answer is the same for every code."""
        return page("../")

    @site.get("/t/{code}/", include_in_schema=False)
    async def invitation_with_slash(code: str) -> Response:
        return page("../../")

    @site.get("/web/{name}", include_in_schema=False)
    async def asset(request: Request, name: str) -> Response:
        if name not in assets:
            raise HTTPException(404)
        content = assets[name].read_bytes()
        headers = {**HEADERS, "ETag": f'"{hashlib.sha256(content).hexdigest()[:16]}"'}
        if request.headers.get("if-none-match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return Response(content, media_type=_TYPES[assets[name].suffix], headers=headers)
