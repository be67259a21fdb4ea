"""The certificate of the secure page, which a microphone needs: the user's own, or one made here and kept."""

import contextlib
import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from voicegm.core.errors import UserError
from voicegm.store.disk import cause, write_atomically
from voicegm.store.paths import data_dir

LIFE = timedelta(days=820)
"""Apple's devices refuse more than 825 days."""
MARGIN = timedelta(days=2)
"""For clocks that are wrong, at both ends of its life."""
ADDRESSES_KEPT = 16
"""A machine that goes back to an earlier network keeps its certificate, which phones have accepted."""


@dataclass(frozen=True)
class Certificate:
    context: ssl.SSLContext
    names: tuple[str, ...] = ()
    """The host names that the user's own is for."""


def own_certificate(path: Path, key: Path | None) -> Certificate:
    """PEM files. Without `key`, the first holds both."""
    try:
        context = _context(path, key)
        names = _alternative_names(x509.load_pem_x509_certificate(path.read_bytes()))
    except (ssl.SSLError, ValueError) as error:
        raise UserError(
            f"Cannot use the certificate {path}: it must be a PEM file, with its own key, unencrypted, "
            "in the same file or in --certificate-key."
        ) from error
    except OSError as error:
        files = f"{path} or its key {key}" if key else path
        raise UserError(f"Cannot read the certificate {files}: {cause(error).lower()}.") from error
    hosts = (name.lower() for name in names.get_values_for_type(x509.DNSName) if "*" not in name)
    return Certificate(context, tuple(hosts))


def kept_certificate(addresses: Sequence[str]) -> Certificate:
    """Made afresh only when it is damaged, about to expire, or not for one of these addresses."""
    path, known = data_dir() / "certificate.pem", []
    with contextlib.suppress(OSError, ValueError):
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        known = [str(address) for address in _alternative_names(kept).get_values_for_type(x509.IPAddress)]
        now = datetime.now(UTC)
        if (
            set(addresses) <= set(known)
            and kept.not_valid_before_utc < now < kept.not_valid_after_utc - MARGIN
        ):
            return Certificate(_context(path, None))
    try:
        write_atomically(path, _make(list(dict.fromkeys([*addresses, *known[:ADDRESSES_KEPT]]))))
    except OSError as error:
        raise UserError(f"Cannot keep a certificate in {path}: {cause(error).lower()}.") from error
    return Certificate(_context(path, None))


def _context(path: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, key, password="")  # With none, OpenSSL would ask at the terminal.
    return context


def _alternative_names(certificate: x509.Certificate) -> x509.SubjectAlternativeName:
    try:
        return certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        return x509.SubjectAlternativeName([])


def _make(addresses: Sequence[str]) -> bytes:
    """It can sign nothing else, so a device that trusts it trusts no other site for that."""
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - MARGIN
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "voicegm")])
    places = [x509.DNSName("localhost"), *(x509.IPAddress(IPv4Address(each)) for each in addresses)]
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), start, start + LIFE
        )
        .add_extension(x509.SubjectAlternativeName(places), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret
