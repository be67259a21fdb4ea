"""Both games, played to the end through the page against a real `voicegm play` process."""

import json
import os
import re
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.screen.looking import ANNOUNCING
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
        self._log.write_text("")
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

    def next(self, *kinds, **fields):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            for line in self._log.read_text(encoding="utf-8").split("\n")[self._read : -1]:
                self._read += 1
                if (event := json.loads(line))["type"] in kinds and fields.items() <= event.items():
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
def deck(tmp_path):
    """Its every answer is "quokka", which no picture or description gives away."""
    rows = (
        f"{n},Someone sits on a bench.,Which animal hides behind bench {n}?,animal,quokka" for n in range(12)
    )
    deck = tmp_path / "deck.csv"
    deck.write_text("\n".join(["card,description,question,category,answers", *rows]), encoding="utf-8")
    return deck


@pytest.fixture
def quokkas(start, deck):
    return start("whatwhat", "--players", "Ana,Ben", "--deck", deck)


def settled(game, cards):
    """Waits until the page shows these cards with a question open, and the host has nothing left to do."""
    game.type("game master, what can I say")
    game.next("command", command="commands")
    for player, held in cards.items():
        expect(game.page.locator(".seat", has_text=player).locator(".tally")).to_have_text(str(held))
    expect(game.page.locator(".whatwhat:not(:has(.stamp)) .landed")).to_be_visible()


def test_each_correction_acts_alone_changes_nothing_when_repeated_and_is_undone(page, quokkas):
    game = quokkas
    nobody, ana, ben = {"Ana": 0, "Ben": 0}, {"Ana": 1, "Ben": 0}, {"Ana": 0, "Ben": 1}
    win = winning(game.next("question"))
    for answer, presses, before, after in [
        ("a carrot", ["That counts"], nobody, ben),
        (win, ["Doesn't count"], ana, nobody),
        (None, ["That was me", "Ben"], ana, nobody),
    ]:
        if answer:
            game.type(answer, "Ana" if answer == win else "Ben")
        settled(game, before)
        for _ in range(2):
            for name in presses:
                game.press(name)
            settled(game, after)
        game.press("Undo")
        settled(game, before)


def test_a_pause_hides_the_board(page, quokkas):
    quokkas.press("Pause")
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    quokkas.press("Carry on")
    expect(page.locator(".landed")).to_be_visible()


def test_typed_play_shows_the_result_ends_a_head_start_and_says_when_the_host_has_gone(page, start, deck):
    options = ("--option", "cards_to_win=2", "--option", "head_start:Ben=true")
    game = start("whatwhat", "--players", "Ana,Ben", "--deck", deck, *options)
    for _ in range(2):
        question = game.next("question")
        expect(page.get_by_role("heading", name=question["text"])).to_be_visible()
        expect(page.locator(".landed")).to_be_visible()
        expect(page.locator(".seat.out")).to_have_count(0)
        game.type(winning(question), "Ana")
        expect(page.locator(".stamp, .celebration")).to_contain_text("Ana")
    for name in ("More", "Quit"):
        game.press(name)
    expect(page.get_by_role("heading", name="The host has gone")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


def test_the_lobby_saves_names_and_rules_and_shows_them_next_time(page, start):
    own = page.get_by_role("group", name="Just for Mia").get_by_role("combobox").first
    game = start()
    game.seat("Ana", "Mia")
    page.get_by_text("House rules").click()
    page.get_by_role("switch", name="Colour questions").uncheck()
    own.select_option("3")
    game.press("Start the game")
    game.next("question")
    game.process.terminate()
    game.process.wait()
    start()
    expect(page.get_by_role("textbox", name="Player 2")).to_have_value("Mia")
    expect(page.get_by_role("switch", name="Colour questions")).not_to_be_checked()
    expect(page.locator("summary")).to_contain_text("Cards to win for Mia: 3")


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


def test_a_quiz_night_is_written_and_played_with_each_question_and_verdict_announced_once(page, start):
    quiz = {
        "What is the capital of France?": "Paris",
        "Who wrote Matilda?": "Roald Dahl",
        "Two and two?": "4",
    }
    game = start()
    game.press("Make a quiz")
    page.get_by_label("Name of the quiz").fill("Grandma's quiz")
    page.get_by_role("textbox", name="Question 1").focus()
    page.keyboard.type("\n".join(text for pair in quiz.items() for text in pair))
    game.press("Save")
    expect(page.get_by_role("radio", name="Grandma's quiz")).to_be_checked()
    game.seat("Ana", "Ben")
    for rule in ("Ask them all", "in order"):
        page.get_by_role("switch", name=rule).check()
    page.evaluate(ANNOUNCING)
    game.press("Start the game")
    for (question, answer), winner in zip(quiz.items(), ("Ana", "Ben", "Ana"), strict=True):
        assert game.next("question")["text"] == question
        expect(page.get_by_role("heading", name=question)).to_be_visible()
        if answer == "Paris":
            game.type("London", "Ben")
            expect(page.get_by_role("status")).to_contain_text("London")
        game.type(answer, winner)
    expect(page.get_by_role("list", name="Score")).to_have_text("Ana2 pointsBen1 point")
    announced = page.evaluate("announced")
    verdicts = ("London does not count", "Paris counts", "Roald Dahl counts", "4 counts")
    assert [sum(each in line for line in announced) for each in (*quiz, *verdicts)] == [1] * 7, announced
    story = " ".join(announced)
    assert story.index("Paris counts") < story.index("Who wrote Matilda?")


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
