"""Where a satellite is. This needs no optional library, so a mistake is named before one is installed."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from voicegm.core.errors import UserError

USUAL_PORT = 6053


@dataclass(frozen=True)
class Address:
    host: str
    port: int = USUAL_PORT
    key: str | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, text: str, key: str | None) -> "Address":
        try:
            parts = urlsplit(f"//{text.strip()}")
            if parts.hostname and parts.netloc == text.strip() and " " not in parts.netloc:
                return cls(parts.hostname, parts.port or USUAL_PORT, key)
        except ValueError:
            pass
        raise UserError(
            f"{text[:80]!r} is no satellite's address. Give HOST or HOST:PORT, as in 192.168.1.20."
        )

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == USUAL_PORT else f"{host}:{self.port}"
