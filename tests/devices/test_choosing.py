import sys

import pytest

from voicegm.devices.capture import choose_taps
from voicegm.devices.catalogue import Device, NoAudio, choose, list_devices

ARRAY = Device(0, "Array: USB Audio (hw:1,0)", 6, 16000)
HEADSET = Device(1, "Default Headset", 1, 44100)
SERVER = Device(2, "default", 32, 48000, default=True)
DEVICES = [ARRAY, HEADSET, SERVER]


def taps(shared=None, **own):
    return [(tap.device, tap.channel, tap.owner) for tap in choose_taps(shared, own, DEVICES)]


@pytest.mark.parametrize(("name", "device"), [(None, SERVER), ("DEFAULT", SERVER), ("headset", HEADSET)])
def test_a_device_is_found_by_its_name_or_a_part_of_it(name, device):
    assert choose("microphone", name, DEVICES) == device


def test_a_shared_microphone_gives_its_useful_channels_or_the_one_named():
    assert taps() == [(SERVER, 0, None), (SERVER, 1, None)]
    assert taps("hw:1") == [(ARRAY, channel, None) for channel in range(4)]
    assert taps("array:5") == [(ARRAY, 4, None)]


def test_players_have_devices_or_channels_of_their_own():
    assert taps(Ana="array:2", Ben="headset") == [(ARRAY, 1, "Ana"), (HEADSET, 0, "Ben")]
    assert taps(Ana=":2") == [(SERVER, 1, "Ana"), (SERVER, 0, None)]
    assert taps("headset", Ana=":1", Ben=":2")[-1] == (HEADSET, 0, None)


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"Ana": "Yeti"}, '"Yeti" was not found.*Default Headset'),
        ({"Ana": "array:7"}, "no channel 7.*1 to 6"),
        ({"Ana": "array:0"}, "no channel 0"),
        ({"Ana": "array", "Ben": "array:1"}, "Ana and Ben have the same microphone"),
    ],
)
def test_a_bad_choice_is_named(own, message):
    with pytest.raises(NoAudio, match=message):
        taps(**own)


def test_a_missing_portaudio_is_named_with_its_package(monkeypatch, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(NoAudio, match="apt install libportaudio2"):
        list_devices("microphone")
