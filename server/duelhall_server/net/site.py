"""The HTTP routes."""

import base64
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, Header, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse, JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from duelhall_server.hall.calls import CALLING, waiting_for
from duelhall_server.net.admission import Admission
from duelhall_server.net.api_page import api_page
from duelhall_server.net.callers import may_read_metrics
from duelhall_server.net.limits import Quota
from duelhall_server.net.metrics import Readings
from duelhall_server.net.node import Node
from duelhall_server.net.page import HEADERS, add_page
from duelhall_server.store.database import StoreError
from duelhall_server.store.moderation import uptime_now
from duelhall_server.ui.client_form import encode
from duelhall_shared.awaiting import AWAITING_PATH, TOKEN_HEADER, Awaiting, AwaitingTable
from duelhall_shared.errors import Code, Refusal

_STATUS = {
    Code.UNKNOWN_CODE: 404,
    Code.RATE_LIMITED: 429,
    Code.BAD_PASSWORD: 401,
    Code.MEMBERS_ONLY: 403,
    Code.UNAVAILABLE: 503,
}


def _basic_password(request: Request) -> str | None:
    """FastAPI's own reader takes only ASCII."""
    try:
        return base64.b64decode(request.headers["authorization"].partition(" ")[2]).decode().partition(":")[2]
    except (KeyError, ValueError):
        return None


def _peer(request: Request) -> str:
    return request.client.host if request.client else ""


def build_site(node: Node, admission: Admission, page_folder: Path) -> FastAPI:
    site = FastAPI(
        title="Duel",
        version=version("duelhall"),
        summary="Games are played on the WebSocket at /ws.",
        docs_url=None,
        redoc_url=None,
    )
    site.add_middleware(GZipMiddleware, compresslevel=6)
    node.metrics.registry.register(Readings(node.hall, admission.connections))

    async def admit_caller(request: Request) -> tuple[Quota, Any]:
        """Checks the password and who may come in. Gives their address's limits, and any row of theirs."""
        address = node.limits.client_address(_peer(request), request.headers.getlist("x-forwarded-for"))
        quota = Quota(node.limits, address)
        quota.check_password(_basic_password(request))
        row = await node.hall.players.find(request.headers.get(TOKEN_HEADER))
        for admit in node.hall.hooks.admits:
            admit(node.settings, None if row and row.banned else row)
        return quota, row

    async def let_in(request: Request) -> Quota:
        return (await admit_caller(request))[0]

    @site.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        node.metrics.refusals.labels(refusal.code).inc()
        headers = {"Retry-After": str(int(refusal.retry_after) + 1)} if refusal.retry_after else {}
        if refusal.code == Code.BAD_PASSWORD:
            headers["WWW-Authenticate"] = 'Basic realm="Duel"'
        return JSONResponse(
            {"code": refusal.code, "reason": refusal.reason}, _STATUS.get(refusal.code, 400), headers
        )

    @site.exception_handler(StoreError)
    async def store_failed(request: Request, error: StoreError) -> Response:
        node.hall.troubles.report("store", error)
        return await refused(request, Refusal(Code.UNAVAILABLE, "The store does not answer.", 1))

    @site.get("/docs", include_in_schema=False)
    @site.head("/docs", include_in_schema=False)
    async def docs() -> Response:
        return HTMLResponse(api_page(site.openapi()), headers=HEADERS)

    @site.get("/healthz")
    @site.head("/healthz", include_in_schema=False)
    async def healthz() -> dict[str, str]:
        """The process lives."""
        return {"status": "ok"}

    @site.get("/readyz")
    @site.head("/readyz", include_in_schema=False)
    async def readyz() -> dict[str, str]:
        """The store answers, and takes writes."""
        if not node.hall.clock.beating:
            raise StoreError("it takes no heartbeat")
        await node.hall.database.read(uptime_now)
        return {"status": "ok"}

    @site.get("/metrics")
    @site.head("/metrics", include_in_schema=False)
    async def metrics(request: Request) -> Response:
        """For Prometheus. It answers direct callers on a private network, and those in --metrics-from."""
        forwarded_for = request.headers.getlist("x-forwarded-for")
        if not may_read_metrics(node, _peer(request), request.headers, forwarded_for):
            return JSONResponse({"detail": "Not Found"}, 404)
        return Response(generate_latest(node.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    @site.get(AWAITING_PATH)
    async def what_waits(
        request: Request, token: Annotated[str, Header(alias=TOKEN_HEADER)] = ""
    ) -> Response:
        """What waits for the player whose key is in the header. It takes no seat, and ends no connection."""
        quota, row = await admit_caller(request)  # `token` is a parameter so that OpenAPI lists the header
        quota.spend("hellos")
        if row is None or row.banned:
            raise Refusal(Code.BAD_PASSWORD, f"The header {TOKEN_HEADER} must hold the key of a player here.")
        waiting = await waiting_for(node.hall, row.id)
        answer = Awaiting(
            tuple(AwaitingTable(c.id, c.game, c.names, c.kind) for c in waiting.calls if c.kind in CALLING),
            tuple(call.names for call in waiting.calls if call.kind not in CALLING),
            games=sum(
                table.status in ("your_turn", "their_turn", "offer", "stalled") for table in waiting.tables
            ),
        )
        return Response(encode(answer), media_type="application/json", headers={"Cache-Control": "no-store"})

    for module in node.features.all.routes:
        import_module(module).add_routes(site, node.hall, let_in)
    add_page(site, page_folder, node.features.all.pages)
    return site
