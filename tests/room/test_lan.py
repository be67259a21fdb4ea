"""Whole games under `--lan`, with the real command and real browsers in a network namespace of their own."""

import os

import pytest
from playwright.sync_api import expect

from tests.room.test_wherewolf import QUICK_NIGHT, SEED
from tests.support import wherewolf
from tests.support.browsers import NO_DEVICES, Chromium, link, until
from tests.support.family_devices import Devices, microphone_is_on, say, tap, write
from tests.support.players import speak
from tests.support.racing import VOICES, fitting, write_deck
from tests.support.table import Table
from tests.support.typist import COMMAND

pytestmark = [pytest.mark.room, pytest.mark.skipif(not Chromium.program, reason="Chromium is not on PATH")]


@pytest.fixture
def devices(sealed, tmp_path):
    with Devices(sealed, tmp_path) as devices:
        yield devices


@pytest.fixture
def host(sealed, tmp_path):
    """The namespace is the test's own, so the usual port is free."""

    def table(*flags):
        how = {"network": sealed, "settings": "rate = 1.8", "command": with_idle_keyboard}
        return Table(NO_DEVICES, tmp_path / "home", "play", "--lan", *flags, **how)

    os.mkfifo(keyboard := tmp_path / "keyboard")
    with_idle_keyboard = ("sh", "-c", 'exec "$@" <>"$0"', keyboard, *COMMAND)
    return table


def shows(page, text, where="body"):
    expect(page.locator(where)).to_contain_text(text)


def take_seat(page, name):
    page.get_by_label("Your name").fill(name)
    tap(page, "Take a seat")
    return page


def listen(page):
    page.get_by_role("link", name="Continue").click()
    shows(page, "Listening", ".own")
    return page


def test_phones_stay_in_a_game_of_what_what_through_a_drop_a_lost_network_and_a_restart(
    host, devices, sealed, tmp_path
):
    game = ("whatwhat", "--seed", 4, "--players", "Ana,Ben,Kate", "--deck", write_deck(tmp_path / "deck.csv"))
    with host(*game, "--browser", "--option", "cards_to_win=2", "--option", "seconds=60") as table:
        address = link(table, address=sealed.address)
        ana = listen(take_seat(devices.open(address + "#join"), "Ana"))
        tv = devices.open(address, width=1280, height=720)
        ben = listen(take_seat(devices.open(address + "#join"), "Ben"))
        table.next("question")

        write(ana, "game master, drop Ben")
        table.next("prompt", kind="confirm")
        write(ana, "yes")
        shows(ben, "You are not in this game")
        ben.reload()
        shows(ben, "You are not in this game")
        assert not microphone_is_on(ben)

        question = table.next("question")
        ana.evaluate("window.offline = true")
        box = write(ana, fitting(question))
        expect(box).to_have_value(fitting(question))
        shows(tv, "No page is listening", ".notices")
        shows(tv, "Kate", "main")
        until(lambda: not microphone_is_on(ana), "The closing of an unheard microphone")
        ana.evaluate("window.offline = false")
        shows(ana, "Listening", ".own")
        expect(tv.locator(".notices")).to_have_text("")
        shows(tv, question["text"], "main")
        box.press("Enter")
        assert table.next("score")["cards"] == {"Ana": 1, "Kate": 0}
        assert "Ben joins" not in table.transcript()

        table.process.terminate()
        shows(ana, "The host has gone")
        until(lambda: not microphone_is_on(ana), "The closing of the microphone")
        table.process.wait()

    with host("--resume", "--browser") as table:
        question = table.next("question")
        shows(ben, "You are not in this game")
        tap(ben, "Join")
        table.next("seat", player="Ben", connected=True)
        shows(ben, "Listening", ".own")
        tap(ben, "More", "Leave the seat")
        assert "Ben" in table.next("prompt", kind="confirm")["text"]
        tap(tv, "no")
        expect(tv.get_by_role("button", name="no", exact=True)).to_have_count(0)
        shows(ana, question["text"], "main")
        say(ana, speak(fitting(question), VOICES["Ana"]))
        assert table.next("score")["cards"] == {"Ana": 2, "Kate": 0, "Ben": 0}, table.transcript()
        shows(tv, "Ana wins!")


@pytest.mark.long
def test_wherewolf_is_played_with_a_corrected_name_and_a_second_tab_and_a_renewed_link_is_named(
    host, devices, sealed
):
    first, *others = wherewolf.NAMES[:4]
    options = [flag for option in QUICK_NIGHT for flag in ("--option", option)]
    players = ",".join(["Typo", *others])
    with host("wherewolf", "--text", "--players", players, "--seed", SEED, *options) as table:
        address = link(table, address=sealed.address)
        old = take_seat(devices.open(address + "#join"), "Typo")
        tap(old, "More", "Correct my name")
        old.get_by_label("Your name").fill(first)
        tap(old, "Correct it")
        table.next("seat", player=first, connected=True)

        shared = devices.open(address, width=1024, height=768)
        tap(shared, "More", "Take a seat")
        expect(shared.get_by_role("button", name=first)).to_be_disabled()
        tap(shared, "Just watch")
        phone = take_seat(devices.open(address + "#join", beside=old), first)
        shows(old, "Your seat has moved", ".notices")

        table.drain()
        opened = [event for event in table.events if event["type"] == "part"]
        event = opened[-1] if opened else table.next("part")
        while event["type"] == "part":
            words = wherewolf.fitting(event["letters"], event["part"])
            if event["player"] in others:
                shared.get_by_label("Who is typing").select_option(event["player"])
                write(shared, words)
            else:
                shows(phone, "Your turn", ".news")
                write(phone, words)
            event = table.next("part", "game_over")
        assert event["winners"] == [first, *others]

    with host("--text", "--new-link") as table:
        assert link(table, address=sealed.address) != address
        shows(phone, "Scan the new code")
        shared.reload()
        shows(shared, "Scan the new code")
