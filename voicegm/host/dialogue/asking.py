"""Kept only until the family simulation reads `Host.form`."""

from typing import Any


def open_form(host: Any) -> Any:
    return host.form
