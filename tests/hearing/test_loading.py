"""What keeps Vosk from loading on some machines, and what the host does then."""

import builtins
import shutil
from pathlib import Path

import pytest

from voicegm.core.errors import UserError
from voicegm.hearing.engines import loading, vosk
from voicegm.store import models


def test_a_model_loads_under_a_name_that_is_not_ascii(vosk_model, tmp_path, monkeypatch):
    class OnWindows(vosk.vosk.Model):
        def __init__(self, name):
            """Python hands it UTF-8, and it reads that in the legacy code page."""
            super().__init__(name.encode().decode("cp1252"))

    (user := tmp_path / "Zoë").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(user))
    monkeypatch.setattr(vosk.vosk, "Model", OnWindows)
    monkeypatch.setenv("VOICEGM_HOME", str(user))
    before = Path.cwd()
    assert vosk.Vosk(shutil.copytree(vosk_model, user / "model")).knows("banana")
    assert Path.cwd() == before


@pytest.fixture
def no_libatomic(model_home, monkeypatch):
    def importing(name, *rest, real=builtins.__import__, **named):
        if name == vosk.__name__:
            raise OSError("cannot load library 'libvosk.so': libatomic.so.1: cannot open shared object file")
        return real(name, *rest, **named)

    monkeypatch.setenv("VOICEGM_HOME", str(model_home))
    monkeypatch.setattr(builtins, "__import__", importing)


def test_a_missing_libatomic_is_named_with_its_package(no_libatomic, vosk_model):
    with pytest.raises(UserError, match="apt install libatomic1"):
        loading.prepare_models(vosk_model)


def test_whisper_stands_in_when_the_standard_model_will_not_load(
    no_libatomic, vosk_model, monkeypatch, caplog
):
    real = models.installed
    monkeypatch.setattr(models, "installed", lambda name: vosk_model if name == models.VOSK else real(name))
    assert loading.prepare_models(vosk_model).vosk is None
    assert "libatomic1" in caplog.text
