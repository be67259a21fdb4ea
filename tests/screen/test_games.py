"""Both games, played to the end through the page against a real `voicegm play` process."""

import json
import os
import re
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.screen.served import PATIENCE
from tests.support.wherewolf import fitting

pytestmark = pytest.mark.browser

COMMAND = [sys.executable, "-m", "voicegm", "play", "--text", "--screen"]


class Game:
    """The process, its `--events`, and every message that it has sent to the page."""

    def __init__(self, page, home, flags):
        self.page = page
        self.messages = []
        self._log = home / "events.jsonl"
        self._read = 0
        self.process = subprocess.Popen(
            [*COMMAND, "--port", "0", "--seed", "4", "--events", self._log, *flags],
            env={**os.environ, "VOICEGM_HOME": str(home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )

    def open(self):
        link = next(found[0] for line in self.process.stderr if (found := re.search(r"http://\S+", line)))
        self.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda m: self.messages.append(m))
        )
        self.page.goto(link)

    def next(self, *kinds):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            for line in self._log.read_text(encoding="utf-8").split("\n")[self._read : -1]:
                self._read += 1
                if (event := json.loads(line))["type"] in kinds:
                    return event
            self.page.wait_for_timeout(10)
        pytest.fail(f"No {' or '.join(kinds)} event came")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def type(self, text, player=None):
        if player:
            self.page.get_by_label("Who is typing").select_option(player)
        self.page.get_by_label("Type instead of speaking").fill(text)
        self.page.keyboard.press("Enter")

    def seat(self, *players):
        for number, player in enumerate(players, 1):
            self.page.get_by_role("textbox", name=f"Player {number}").fill(player)


@pytest.fixture
def start(page, tmp_path):
    games = []

    def run(*flags):
        games.append(Game(page, tmp_path, flags))
        games[-1].open()
        return games[-1]

    yield run
    for game in games:
        try:
            assert "Traceback" not in game.process.communicate(timeout=PATIENCE)[1]
        finally:
            game.process.kill()


def winning(question):
    """An answer that takes the card, when this test can think of one."""
    if not question["answers"]:
        return "What? What!"
    if question["face"] == "right":
        return question["answers"][0]
    return {"animal": "armadillo", "colour": "turquoise", "number": "ninety"}.get(question["category"])


def test_what_what_from_the_lobby_to_the_winner(page, start):
    game = start()
    game.seat("Ana", "ana")
    game.press("Start the game")
    expect(page.get_by_role("log")).to_contain_text(re.compile("ana", re.IGNORECASE))
    game.seat("Ana", "Ben")
    game.press("Start the game")
    held = 0
    while (event := game.next("question", "game_over"))["type"] == "question":
        expect(page.get_by_role("heading", name=event["text"])).to_be_visible()
        expect(page.locator(".asks")).to_have_text(f"Get it {event['face']}!")
        expect(page.get_by_role("img", name=f"{held} of 5 cards").first).to_be_visible()
        assert page.locator(".card img").evaluate("(image) => image.decode().then(() => image.naturalWidth)")
        game.type(winning(event) or "pass", "Ana")
        held = game.next("score")["cards"]["Ana"]
        if held == 2:
            page.reload()
    assert event["winners"] == ["Ana"]
    expect(page.get_by_role("heading", name="Ana wins!")).to_be_visible()
    expect(page.get_by_role("list", name="The winning cards").get_by_role("img")).to_have_count(5)
    assert not any("scene:" in message for message in game.messages)


@pytest.fixture
def quokkas(start, tmp_path):
    """A game whose every answer is "quokka", which no picture or description gives away."""
    rows = (
        f"{n},Someone sits on a bench.,Which animal hides behind bench {n}?,animal,quokka" for n in range(12)
    )
    deck = tmp_path / "deck.csv"
    deck.write_text("\n".join(["card,description,question,category,answers", *rows]), encoding="utf-8")
    return start("whatwhat", "--players", "Ana,Ben", "--deck", deck)


def test_the_table_overrules_undoes_and_pauses(page, quokkas):
    game = quokkas
    game.type("a carrot", "Ana")
    game.press("That counts")
    assert game.next("score")["cards"] == {"Ana": 1, "Ben": 0}
    game.press("Undo")
    assert game.next("score")["cards"] == {"Ana": 0, "Ben": 0}
    game.press("Pause")
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    game.press("Carry on")
    expect(page.locator(".landed")).to_be_visible()


def test_the_answer_reaches_the_page_only_with_the_verdict(page, quokkas):
    game = quokkas
    assert game.next("question")["answers"] == ["quokka"]
    game.type("a carrot", "Ben")
    expect(page.get_by_role("status")).to_contain_text("does not count")
    page.reload()
    expect(page.locator(".landed")).to_be_visible()
    assert len(game.messages) >= 3
    assert not any("quokka" in message for message in game.messages)
    game.type("pass")
    expect(page.get_by_role("log")).to_contain_text("quokka")
    assert any("quokka" in message for message in game.messages)


def test_wherewolf_from_the_lobby_to_daylight(page, start):
    game = start()
    page.get_by_role("main").get_by_text("Who? What? Wherewolf!").click()
    game.seat("Ana", "Ben")
    page.get_by_text("House rules").click()
    page.get_by_role("switch", name="Short night").check()
    game.press("Start the game")
    while (event := game.next("part", "game_over"))["type"] == "part":
        if (event["round"], event["part"]) == (2, "where"):
            page.reload()
            expect(page.locator("mark")).to_have_count(4)
            expect(
                page.get_by_role("img", name="The letters are {} and {}".format(*event["letters"]))
            ).to_be_visible()
        expect(page.locator(f".part.open.{event['part']}")).to_contain_text(event["player"])
        game.type(fitting(event["letters"], event["part"]))
    assert event["winners"] == ["Ana", "Ben"]
    expect(page.get_by_role("heading", name="Daylight! You made it!")).to_be_visible()
    expect(page.get_by_role("list", name="The night's sentences")).to_contain_text("during the")
