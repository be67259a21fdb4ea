import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Workers crash here on purpose, and must not fill the user's own log."""
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path))
