"""Play begins before the optional models, and says what is missing when one cannot be had."""

import queue
import sys
from dataclasses import replace

import pytest

from tests.support.hub import SHIPPED
from voicegm.core.errors import UserError
from voicegm.hearing.engines import loading
from voicegm.runtime import optional_models
from voicegm.store import models


@pytest.fixture
def server(hub):
    hub.models["voice"] = replace(hub.models["voice"], without="I speak plainly")
    models.ensure("main")
    return hub


def download(names):
    """What is reported of each model that is on its way."""
    reports = queue.Queue()
    return [reports.get(timeout=60) for _ in optional_models.download_behind(names, reports.put, reports.put)]


def test_every_optional_model_says_what_its_absence_costs():
    assert all(model.essential != bool(model.without) for model in SHIPPED.values())


def test_each_model_is_reported_as_it_arrives_and_is_fetched_once(server):
    names = optional_models.wanted("auto", None)
    assert download(names) == ["voice", models.VOSK]
    assert download(names) == []


def test_a_failure_is_told_and_tried_again_only_with_consent(server, caplog):
    server.refusals = [429] * 3
    assert download(["voice"]) == ["I could not get a voice, so I speak plainly."]
    server.requests.clear()
    caplog.clear()
    optional_models.offer_to_retry(["voice"], lambda question: False)
    assert (download(["voice"]), server.requests) == ([], [])
    assert "so I speak plainly" in caplog.text
    optional_models.offer_to_retry(["voice"], lambda question: "I speak plainly" in question)
    assert download(["voice"]) == ["voice"]


def test_a_windows_without_the_cpp_runtime_is_told_before_the_download(hub, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(loading, "_VISUAL_CPP", ("absent140.dll",))
    with pytest.raises(UserError, match=r"Visual C\+\+ Redistributable"):
        loading.fetch_whisper(None)
    assert hub.requests == []
