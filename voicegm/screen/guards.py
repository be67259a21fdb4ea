"""Who may reach the screen, and what a browser may do with what it is sent."""

import secrets
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.typedefs import Handler

PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# A deck's SVG is a document when it is opened by itself. It may style itself and embed bitmaps, no more.
PICTURE_POLICY = (
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)
HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
STALE_LINK = """<!doctype html>
<html lang="en"><meta name="viewport" content="width=device-width"><title>voicegm</title>
<h1>Scan the new code</h1>
<p>This link is out of date or incomplete. The code is on the game's screen, and in its terminal.</p>
"""


@dataclass
class Door:
    """Turns away every request that did not come from our own page at one of our own addresses."""

    secret: str = ""
    hosts: set[str] = field(default_factory=set)
    visited: bool = False
    """A request has come over the network, and not only from this machine to itself."""

    @property
    def prefix(self) -> str:
        """What every path starts with. The page's own links are relative, so they carry the secret."""
        return f"/{self.secret}" if self.secret else ""

    def answer_to(self, name: str, port: int) -> None:
        self.hosts.add(f"{name}:{port}")
        if port in (80, 443):
            self.hosts.add(name)

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = _host(request)
        if host not in self.hosts:  # Another site's name that resolves to us: DNS rebinding.
            raise web.HTTPForbidden(
                text="voicegm does not answer to that name. Use the link that it printed."
            )
        origin = request.headers.get("Origin")
        acts = "Upgrade" in request.headers or request.method == "POST"
        if origin != f"{request.scheme}://{host}" and (origin is not None or acts):
            raise web.HTTPForbidden(text="Only voicegm's own page may connect.")
        offered = request.raw_path.removeprefix("/").partition("/")[0]
        if self.secret and not (offered.isascii() and secrets.compare_digest(offered, self.secret)):
            raise web.HTTPForbidden(text=STALE_LINK, content_type="text/html")
        self.visited |= not (request.remote or "").startswith("127.")
        return await handler(request)

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        host = _host(request)
        # Older Safari leaves sockets out of 'self'.
        socket = f" {'wss' if request.secure else 'ws'}://{host}" if host in self.hosts else ""
        for name, value in {**HEADERS, "Content-Security-Policy": PAGE_POLICY.format(socket=socket)}.items():
            response.headers.setdefault(name, value)


def _host(request: web.Request) -> str:
    return request.headers.get("Host", "").lower()
