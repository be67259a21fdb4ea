"""The page in a real browser, shown views that the tests make."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.screen.looking import button, findings
from tests.screen.served import serving
from tests.screen.stages import CARDS, FOUR, NO_DIE, RULINGS, SENTENCE, STAGES, said, whatwhat, wherewolf
from voicegm.cards import pictures
from voicegm.core.events import Pressed, Typed
from voicegm.core.view import ClockView, HeardView, PromptView, RulingView
from voicegm.screen import network

pytestmark = pytest.mark.browser

PHONE = {"width": 360, "height": 640}


def test_axe_finds_nothing_in_any_state(page, show):
    for name, view in STAGES.items():
        show(view)
        assert findings(page) == [], name


def test_axe_finds_nothing_in_what_opens(page, show):
    page.set_viewport_size(PHONE)
    show(STAGES["roll-call"])
    page.get_by_text("House rules").click()
    assert findings(page) == []
    show(STAGES["whatwhat-who"])
    assert findings(page) == []
    show(replace(STAGES["wherewolf-little"], rulings=RULINGS))
    for name in ("That was me", "More", "Last ruling", "Rules"):
        page.get_by_role("button", name=name).click()
        assert findings(page) == [], name
        page.keyboard.press("Escape")


def test_the_die_rolls_until_the_face_is_called_unless_motion_is_reduced(page, show):
    show(whatwhat(phase="rolling", **NO_DIE))
    assert page.evaluate("document.getAnimations().length") == 0
    page.emulate_media(reduced_motion="no-preference")
    assert page.locator(".cube").evaluate("(cube) => cube.getAnimations().length") == 1
    expect(page.locator(".landed")).to_have_count(0)
    show(whatwhat(face="dizzy"))
    expect(page.locator(".landed img")).to_have_attribute("alt", "Dizzy face")
    expect(page.locator(".cube")).to_have_count(0)


def test_the_sentence_shows_its_key_words_and_whose_turn_it_is(page, show):
    show(wherewolf())
    expect(page.locator("mark")).to_have_text(["bashful", "sailor", "baked", "seventeen"])
    expect(page.locator("[aria-current=step]")).to_contain_text(re.compile("Where.*Mia"))
    expect(page.get_by_role("img", name="Sleuths on step 27, The wolf on step 19")).to_be_visible()


def test_the_page_counts_down_a_running_clock_and_shows_the_level(page, show, served):
    show(replace(wherewolf(), clock=ClockView(0.4, 45, False)))
    expect(page.get_by_role("timer")).to_have_accessible_name("1 second left, clock stopped")
    show(replace(wherewolf(), clock=ClockView(0.4, 45, True)))
    expect(page.get_by_role("timer")).to_have_accessible_name("0 seconds left")
    served.level(0.75)
    expect(page.get_by_role("img", name="Microphone level")).to_have_css("--level", "0.75")


def test_every_button_reaches_the_game(page, show, served):
    show(replace(whatwhat(), prompt=PromptView("who", "Who said chicken?", ("Ana",))))
    for names, event in [
        (["Pause"], Pressed("pause")),
        (["Undo"], Pressed("undo")),
        (["That counts"], Pressed("counts")),
        (["Doesn't count"], Pressed("not_counts")),
        (["That was me", "Mia"], Pressed("claim", "Mia")),
        (["More", "Describe the picture"], Pressed("describe")),
        (["Ana"], Typed("Ana", listening=0)),
    ]:
        for name in names:
            button(page, name).click()
        assert served.next_event() == event
    for stage, name, command in [("paused", "Carry on", "resume"), ("asleep", "Wake up", "wake")]:
        show(STAGES[stage])
        button(page, name).click()
        assert served.next_event() == Pressed(command)


def test_a_double_click_acts_once_whatever_comes_under_it(page, show, served):
    view = replace(STAGES["whatwhat-open"], prompt=PromptView("again", "Again?", ("yes", "no")))
    show(view)
    for name, event in [
        ("Undo", Pressed("undo", entry=7)),
        ("That counts", Pressed("counts", entry=7)),
        ("Doesn't count", Pressed("not_counts", entry=7)),
        ("Pause", Pressed("pause")),
        ("yes", Typed("yes", listening=0)),
    ]:
        button(page, name).dblclick()
        assert served.next_event() == event
    for opener, name, event in [
        ("More", "Skip", Pressed("skip")),
        ("That was me", "Mia", Pressed("claim", "Mia", entry=7)),
    ]:
        button(page, opener).dblclick()
        show(replace(view, rulings=(replace(view.rulings[0], id=8),)) if name == "Mia" else view)
        button(page, name).dblclick()
        assert served.next_event() == event
    show(STAGES["roll-call"])
    button(page, "Remove player 1").dblclick()
    button(page, "Start the game").dblclick()
    assert len(served.next_event().players) == 6
    page.get_by_label("Type instead of speaking").press_sequentially("last\n")
    assert served.next_event().text == "last"


def test_the_corrections_name_the_ruling_and_say_what_a_claim_will_do(page, show):
    for player, replays, words in [
        (None, True, "goes to whoever you tap"),
        ("Ben", True, "played again"),
        ("Ben", False, "goes to whoever you tap"),
    ]:
        show(replace(whatwhat(), rulings=(RulingView(3, "a hen", "accept", player, ("claim",), replays),)))
        button(page, "That was me").click()
        expect(page.get_by_role("dialog")).to_contain_text(words)
        page.keyboard.press("Escape")
    expect(button(page, "Doesn't count")).to_have_accessible_description(re.compile("Ben.*a hen"))


def test_a_card_can_be_given_away_and_an_earlier_refusal_allowed(page, show, served):
    for name, event in [
        ("Give it to Mia", Pressed("credit", entry=7, about="Mia")),
        ("That counts", Pressed("counts", entry=6)),
    ]:
        show(STAGES["whatwhat-won"])
        page.get_by_role("button", name="Last ruling").click()
        show(whatwhat())
        button(page.get_by_role("dialog"), name).click()
        assert served.next_event() == event


def test_a_quiz_card_is_its_question_and_the_finale_gives_the_scores(page, show):
    show(STAGES["quiz-open"])
    expect(page.locator(".card, .die, .aid")).to_have_count(0)
    expect(page.locator(".question")).to_contain_text(re.compile("Question 11 of 15.*closest to the Sun"))
    show(STAGES["quiz-chosen"])
    expect(page.locator(".lettered b")).to_have_text(list("ABCD"))
    expect(page.get_by_role("listitem").filter(has=page.get_by_label("Right"))).to_have_text("BMercury")
    show(STAGES["quiz-over"])
    scores = page.get_by_role("list", name="Score").get_by_role("listitem")
    expect(scores).to_have_text(["Mia4 points", "Ana3 points", "Ben2 points", "Sam1 point"])
    expect(page.locator(".fan")).to_have_count(0)


def test_wherewolf_states_its_rule_and_what_a_little_one_or_a_helper_does(page, show):
    show(STAGES["wherewolf-little"])
    hints = ["two words in a row: B… S…", "a place", "one word that starts with B", "the host says it"]
    expect(page.locator(".hint")).to_contain_text(hints)
    expect(page.locator(".part.when").get_by_alt_text("Little one")).to_be_visible()
    expect(page.locator(".note")).to_contain_text("without a token for the bonus")
    button(page, "Rules").click()
    show(STAGES["wherewolf-suggestion"])
    expect(page.locator(".part.open")).to_contain_text("at the bus stop")
    expect(page.get_by_role("status")).to_have_text("Heard from Ben: bus stop a suggestion")
    expect(page.get_by_role("region", name="How to play")).to_be_in_viewport()


def test_the_night_ends_at_once_and_its_sentences_can_be_saved_and_printed(page, show):
    show(STAGES["wherewolf-race-won"])
    expect(page.get_by_role("heading", name="The Wolves win!")).to_be_visible()
    show(wherewolf(phase="ending", winners=FOUR, sentences=(SENTENCE, "<script>Zoë & co</script>")))
    expect(page.get_by_role("heading", name="Daylight! You made it!")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Save the story").click()
    saved = download.value.path().read_text(encoding="utf-8")
    assert f"<li>{SENTENCE}</li><li>&lt;script&gt;Zoë &amp; co&lt;/script&gt;</li>" in saved
    page.evaluate("() => { window.print = () => (window.printed = true); }")
    button(page, "Print it").click()
    assert page.evaluate("window.printed")
    expect(page.get_by_role("article")).to_have_count(0)
    page.emulate_media(media="print")
    expect(page.get_by_role("article").get_by_role("listitem")).to_contain_text([SENTENCE, "Zoë & co"])
    expect(page.get_by_role("button")).to_have_count(0)


def test_wherewolf_shows_its_teams_the_tie_break_and_a_pause_in_words(page, show):
    show(STAGES["wherewolf-tie"])
    teams = page.locator(".runners > li")
    expect(teams).to_contain_text([re.compile("4 steps in the tie-break.*Ana.*Siobhan"), "Zoë"])
    show(STAGES["wherewolf-paused"])
    expect(teams).to_contain_text(["step 27 of 65", "8 steps behind"])
    expect(page.get_by_role("main")).not_to_contain_text("_")


def test_updates_keep_the_focus_and_what_is_half_typed(page, show, served):
    show(whatwhat())
    page.get_by_label("Who is typing").select_option("Mia")
    page.get_by_label("Type instead of speaking").fill("chick")
    show(STAGES["whatwhat-who"])
    page.keyboard.type("en\n")
    assert served.next_event() == Typed("chicken", "Mia", listening=0)
    button(page, "Ben").focus()
    show(STAGES["whatwhat-won"])
    expect(page.get_by_role("main")).to_be_focused()


def test_table_talk_is_shown_but_not_announced(page, show):
    show(replace(whatwhat(), heard=HeardView(1, "pass the crisps", "ignore", None)))
    expect(page.get_by_text("pass the crisps")).to_be_visible()
    expect(page.get_by_role("status")).to_be_empty()
    show(replace(whatwhat(), heard=HeardView(2, "a carrot", "reject", "Ben")))
    expect(page.get_by_role("status")).to_contain_text(re.compile("Ben.*a carrot.*does not count"))


def test_users_words_stay_text(page, show):
    words = '<u id="made">"&amp;'
    view = whatwhat((words, *FOUR), question=words, outcome=words, card=replace(CARDS[0], description=words))
    show(replace(view, heard=HeardView(1, words, "reject", words), captions=said(words), trouble=words))
    for place in (".question h2", ".outcome", ".seats", ".heard q", ".captions", ".notice"):
        expect(page.locator(place)).to_contain_text(words)
    expect(page.locator("#made")).to_have_count(0)


def test_a_decks_svg_runs_no_script_even_when_opened_by_itself(browser, page, show, served, monkeypatch):
    svg = (
        b'<svg xmlns="http://www.w3.org/2000/svg"><script>document.documentElement.id = "ran"</script></svg>'
    )
    monkeypatch.setattr(pictures, "picture", lambda _: (svg, "image/svg+xml"))
    show(whatwhat())
    with browser.new_page() as tab:
        tab.goto(served.url + page.locator(".card img").get_attribute("src"))
        assert tab.evaluate("[document.querySelectorAll('script').length, document.documentElement.id]") == [
            1,
            "",
        ]


def test_a_picture_that_cannot_be_drawn_is_told_in_words(page, show):
    show(whatwhat(card=replace(CARDS[0], picture="scene:unknown")))
    expect(page.locator(".card")).to_contain_text(CARDS[0].description)


def test_the_lan_page_works_behind_its_secret_and_says_when_the_game_has_gone(page, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["127.0.0.1"])
    with serving(lan=True) as shared:
        shared.show(STAGES["lobby"])
        page.goto(shared.screen.network.links[0])
        expect(page.get_by_role("main")).to_contain_text(shared.screen.network.links[0])
        page.get_by_role("img", name="QR code of the link").evaluate("(image) => image.decode()")
    expect(page.get_by_role("heading", name="The host has gone")).to_be_visible()
