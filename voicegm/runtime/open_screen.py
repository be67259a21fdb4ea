"""Starts the screen's server, and prints its links."""

import sys

from voicegm.core.errors import UserError
from voicegm.runtime.ports import Post
from voicegm.screen.certificate import own_certificate
from voicegm.screen.lan import qr_text
from voicegm.screen.server import Screen
from voicegm.store.settings import Settings

DEFAULT_PORT = 8737


async def open_screen(settings: Settings, post: Post) -> tuple[Screen, str]:
    """Also gives the link to open on this machine."""
    certificate = None
    if settings.lan and settings.certificate:
        certificate = own_certificate(settings.certificate, settings.certificate_key)
    screen = Screen(post, DEFAULT_PORT if settings.port is None else settings.port, settings.lan, certificate)
    try:
        link = await screen.start()
    except UserError:
        if settings.port is not None:
            raise
        screen = Screen(post, 0, settings.lan, certificate)
        link = await screen.start()
    lines = [f"The table screen is at {link}"]
    if screen.lan_link:
        lines += [f"On a tablet or TV: {screen.lan_link}", qr_text(screen.lan_link)]
    if screen.secure_link:
        warning = "" if certificate else " (the browser warns once; the QR code shows what to tap)"
        lines += [
            f"For a microphone or a phone each{warning}: {screen.secure_link}",
            qr_text(screen.join_link),
        ]
    print(*lines, sep="\n", file=sys.stderr, flush=True)
    return screen, link
