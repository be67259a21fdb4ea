"""How a user comes to play through a browser, and what is said when the flags cannot work."""

import io

import pytest

from voicegm.cli.main import main
from voicegm.devices.catalogue import NoAudio
from voicegm.runtime import wiring
from voicegm.screen import lan


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def plans(monkeypatch, tmp_path):
    """What gets hosted, on a machine with a network and no sound device."""
    hosted = []

    def host(plan):
        if not (plan.text or plan.settings.browser):
            raise NoAudio("No microphone was found.")
        hosted.append(plan)

    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path))
    monkeypatch.setattr(wiring, "host", host)
    monkeypatch.setattr(lan, "lan_addresses", lambda: ["192.168.1.20"])
    return hosted


@pytest.mark.parametrize(
    ("arguments", "typed", "browser"), [([], "\n", True), ([], "n\ny\n", False), (["play"], "\n", False)]
)
def test_plain_voicegm_offers_a_browser_and_then_typing(plans, monkeypatch, arguments, typed, browser):
    monkeypatch.setattr("sys.stdin", Keyboard(typed))
    assert main(arguments) == 0
    (plan,) = plans
    assert (plan.settings.browser, plan.settings.lan, plan.text) == (browser, browser, not browser)


def test_the_setting_serves_the_page_and_gives_way_to_typing(plans, tmp_path):
    (tmp_path / "settings.toml").write_text("browser = true")
    assert main(["listen"]) == main(["play", "--text"]) == 0
    assert [(plan.settings.browser, bool(plan.settings.screen)) for plan in plans] == [
        (True, True),
        (False, False),
    ]


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ([], "add --browser"),
        (["--browser", "--text"], "cannot go with --text"),
        (["--browser", "--no-screen"], "cannot go with --no-screen"),
        (["--certificate", "chain.pem"], "goes with --lan"),
    ],
)
def test_what_cannot_work_is_named(plans, monkeypatch, capsys, flags, advice):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main(["play", *flags]) == 1
    assert advice in capsys.readouterr().err
