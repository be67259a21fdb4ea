import errno
import os

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("VOICEGM_HOME", str(folder))
    return folder


@pytest.fixture
def failing_sync(monkeypatch):
    """Call it with True to make the disk refuse, as a full one does, and with False to mend it."""
    real = os.fsync

    def refuse(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda failing: monkeypatch.setattr(os, "fsync", refuse if failing else real)
