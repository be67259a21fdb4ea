"""The sound devices of Windows, macOS and Linux, against a stand-in for PortAudio."""

import platform
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.portaudio import Card, FakePortAudio, on_windows
from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices import sound_server
from voicegm.devices.capture import Block
from voicegm.devices.card import SoundCard, Wiring
from voicegm.devices.catalogue import NoAudio, choose, list_devices

MICROPHONE, SPEAKERS = "Microphone Array (Realtek(R) Audio)", "Speakers (Realtek(R) Audio)"
MAC = [Card("MacBook Microphone", "Core Audio", inputs=1), Card("MacBook Speakers", "Core Audio", outputs=2)]
SOURCES = """\
Source #46
\tName: alsa_output.usb-Jabra.analog-stereo.monitor
\tDescription: Monitor of Speak 510 Analog Stereo
\tSample Specification: s16le 2ch 48000Hz
\tMonitor of Sink: alsa_output.usb-Jabra.analog-stereo

Source #47
\tName: alsa_input.usb-Jabra.mono-fallback
\tDescription: Speak 510 Mono
\tSample Specification: s16le 1ch 16000Hz
\tMonitor of Sink: n/a
\tProperties:
\t\talsa.card = "1"
\t\talsa.card_name = "Jabra SPEAK 510 USB"
\t\talsa.device = "0"
\t\talsa.name = "USB Audio"
"""
JABRA = "Jabra SPEAK 510 USB: USB Audio (hw:1,0)"


@pytest.fixture
def plug_in(monkeypatch):
    def install(cards, system="Linux"):
        monkeypatch.setattr(platform, "system", lambda: system)
        monkeypatch.setitem(sys.modules, "sounddevice", library := FakePortAudio(cards))
        return library

    return install


def laptop(**wasapi):
    cards = [*on_windows(MICROPHONE, inputs=2), *on_windows(SPEAKERS, outputs=2)]
    for card in cards:
        vars(card).update(wasapi if card.api == "Windows WASAPI" else {})
    return cards


def test_windows_lists_each_device_once_under_its_whole_name(plug_in):
    library = plug_in(laptop(), "Windows")
    assert [(each.name, each.default) for each in list_devices("microphone")] == [(MICROPHONE, True)]
    assert not SoundCard(Wiring(microphone=MICROPHONE[:31])).opened.faults
    assert {stream.card.api for stream in library.streams.values()} == {"Windows WASAPI"}


def test_mme_stands_in_with_the_latency_that_it_needs(plug_in):
    library = plug_in(laptop(refusal="Invalid device"), "Windows")
    assert not SoundCard(Wiring()).opened.faults
    assert [(stream.card.api, stream.crackles) for stream in library.streams.values()] == [("MME", False)] * 2


def test_a_microphone_that_windows_withholds_points_to_its_privacy_setting(plug_in):
    plug_in(on_windows(MICROPHONE, inputs=2, refusal="Unanticipated host error"), "Windows")
    assert "Privacy" in SoundCard(Wiring()).opened.faults["microphone"]


def test_core_audio_is_not_asked_to_save_up_a_burst(plug_in):
    library = plug_in(MAC, "Darwin")
    SoundCard(Wiring())
    assert [stream.burst for stream in library.streams.values()] == [1, 1]


@pytest.fixture
def permission(monkeypatch):
    """`status` is an AVAuthorizationStatus: undecided, restricted, denied or authorised, from 0."""
    device = SimpleNamespace(status=0, authorizationStatusForMediaType_=lambda kind: device.status)
    media = SimpleNamespace(AVCaptureDevice=device, AVMediaTypeAudio="soun")
    monkeypatch.setitem(sys.modules, "AVFoundation", media)
    return device


@pytest.mark.parametrize(("status", "refused"), [(0, False), (1, True), (2, True), (3, False)])
def test_a_permission_that_macos_has_refused_is_named_at_the_start(plug_in, permission, status, refused):
    plug_in(MAC, "Darwin")
    permission.status = status
    assert ("Privacy & Security" in SoundCard(Wiring()).opened.faults.get("microphone", "")) == refused


def test_a_refusal_at_the_first_asking_is_named_and_not_taken_for_a_muted_microphone(plug_in, permission):
    library = plug_in(MAC, "Darwin")
    card = SoundCard(Wiring())
    permission.status = 2
    library.streams["input"].hear(np.zeros(48_000, np.float32))
    with pytest.raises(NoAudio, match="Privacy & Security"):
        list(card.poll())


def test_a_speakerphone_opens_at_a_rate_for_each_direction(plug_in):
    library = plug_in([Card(JABRA, "ALSA", 1, 2, input_rates=(16_000,), output_rates=(48_000,))])
    card = SoundCard(Wiring("jabra", "jabra"))
    assert {way: stream.rate for way, stream in library.streams.items()} == {"input": 16000, "output": 48000}
    library.streams["input"].hear(np.sin(2 * np.pi * 1000 * np.arange(16_000, dtype=np.float32) / 16_000))
    (block,) = (news for news in card.poll() if isinstance(news, Block))
    peak = np.abs(np.fft.rfft(block.samples[:, 0])).argmax() * SAMPLE_RATE / len(block.samples)
    assert peak == pytest.approx(1000, abs=2)


@pytest.mark.parametrize("name", ["speak 510", JABRA, "hw:1"])
@pytest.mark.parametrize("idle", [[Card(JABRA, "ALSA", inputs=1)], []], ids=["idle", "held by the server"])
def test_a_named_device_is_reached_through_the_sound_server(plug_in, monkeypatch, name, idle):
    plug_in([Card("pulse", "ALSA", 32, 32), *idle])
    monkeypatch.setattr(sound_server, "nodes", lambda inputs: sound_server.parse(SOURCES))
    devices = list_devices("microphone")
    assert [device.name for device in devices] == ["Speak 510 Mono", "pulse"]
    chosen = choose("microphone", name, devices)
    assert (chosen.index, chosen.node, chosen.channels) == (0, "alsa_input.usb-Jabra.mono-fallback", 1)
