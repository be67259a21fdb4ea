"""Where the screen can be reached: its ports, its links, and the addresses that come and go under `--lan`."""

import asyncio
import contextlib
import errno
from collections.abc import Callable, Sequence

from aiohttp import web

from voicegm.core.errors import UserError
from voicegm.screen.certificate import Certificate, kept_certificate
from voicegm.screen.guards import Door
from voicegm.screen.lan import lan_addresses
from voicegm.store.disk import cause, notices

LOOPBACK = "127.0.0.1"
JOINING = "#join"
"""On a link, it opens the page at the choice of a seat."""
CHECK_SECONDS = 5.0
"""How often the machine's addresses are read. A service often starts before the Wi-Fi does."""
LONELY_SECONDS = 60.0
LONELY = (
    "No other device has connected yet. If one cannot, put it on the same Wi-Fi as this computer, and not on "
    "a guest network, and let voicegm through this computer's firewall."
)


class Network:
    """`changed` is called when there are new links, or advice to give."""

    def __init__(
        self, runner: web.AppRunner, door: Door, certificate: Certificate | None, changed: Callable[[], None]
    ) -> None:
        self.addresses: list[str] = []
        """Those that other devices can reach now, the likeliest first."""
        self.advice = ""
        self.trusted = certificate is not None
        """The certificate is the user's own, so browsers give no warning."""
        self._runner = runner
        self._door = door
        self._certificate = certificate
        self._changed = changed
        self._port = 0
        self._secure_port = 0
        self._open: set[tuple[str, int]] = set()
        self._watching: asyncio.Task[None] | None = None

    def link(self, address: str) -> str:
        return f"http://{address}:{self._port}{self._door.prefix}/"

    @property
    def links(self) -> list[str]:
        """For a tablet or TV."""
        return [self.link(address) for address in self.addresses]

    def secure_link(self, used: str | None = None) -> str | None:
        """The same page over HTTPS, where it may use a microphone, at the address that a page `used`."""
        if not (self.addresses and self._secure_port):
            return None
        names = self._certificate.names if self._certificate else ()
        host = names[0] if names else used if used in self.addresses else self.addresses[0]
        return f"https://{host}:{self._secure_port}{self._door.prefix}/"

    @property
    def join_link(self) -> str:
        """For a phone. It leads by way of the plain page, which explains the secure one's warning first."""
        secure = self.secure_link() if self.trusted else None
        return (secure or self.link([*self.addresses, LOOPBACK][0])) + JOINING

    async def start(self, port: int, lan: bool) -> None:
        try:
            self._port = await self._serve(LOOPBACK, port)
        except (OSError, OverflowError) as error:
            raise UserError(
                f"The screen cannot use port {port}: {_cause(error)}. Choose another with --port."
            ) from error
        if lan:
            await self._serve_lan(found := lan_addresses())
            self._watching = asyncio.create_task(self._watch(found))

    def close(self) -> None:
        if self._watching:
            self._watching.cancel()

    async def _watch(self, found: list[str]) -> None:
        lonely = 0.0
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            earlier, found = found, lan_addresses()
            if found != earlier:
                lonely, self.advice = 0.0, ""
                await self._serve_lan(found)
                self._changed()
            elif self._door.visited or not self.addresses:
                self.advice = ""
            elif (lonely := lonely + CHECK_SECONDS) >= LONELY_SECONDS and not self.advice:
                self.advice = LONELY
                self._changed()

    async def _serve_lan(self, found: Sequence[str]) -> None:
        served = []
        for address in found:
            try:
                await self._serve(address, self._port)
                served.append(address)
            except OSError as error:
                notices.warning("The screen cannot use %s:%d: %s.", address, self._port, _cause(error))
        if served:
            await self._serve_securely(served)
        self.addresses = served

    async def _serve_securely(self, addresses: Sequence[str]) -> None:
        """On the next port if it is free, since a browser remembers its warning by address and port."""
        try:
            certificate = self._certificate or kept_certificate([*addresses, LOOPBACK])
        except UserError as error:
            notices.warning("%s So other devices can show the game, but cannot be microphones.", error)
            return
        for port in (self._secure_port or self._port + 1, 0):
            with contextlib.suppress(OSError, OverflowError):
                for address in (LOOPBACK, *addresses):
                    port = await self._serve(address, port, certificate)
                self._secure_port = port
                return

    async def _serve(self, address: str, port: int, certificate: Certificate | None = None) -> int:
        """Returns the port, which the system chooses when it is 0."""
        if (address, port) not in self._open:
            context, names = (certificate.context, certificate.names) if certificate else (None, ())
            await web.TCPSite(self._runner, address, port, ssl_context=context).start()
            port = self._runner.addresses[-1][1]
            self._open.add((address, port))
            for name in ("localhost", address, *names):
                self._door.answer_to(name, port)
        return port


def _cause(error: OSError | OverflowError) -> str:
    if isinstance(error, OverflowError):
        return "ports run from 1 to 65535"
    if error.errno == errno.EADDRINUSE:
        return "another program is using it"
    return cause(error).lower()
