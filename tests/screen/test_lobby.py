"""Setting a game up on the page."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.screen.looking import button
from tests.screen.stages import GAMES, LONG_NAMES, STAGES, whatwhat
from voicegm.core.events import Arranged, Pressed

pytestmark = pytest.mark.browser

USUAL = {option.name: option.value for option in GAMES[0].options}


def name_box(page, number):
    return page.get_by_role("textbox", name=f"Player {number}")


def switch(page, name):
    return page.get_by_role("switch", name=name)


def test_a_game_is_set_up_with_the_keyboard_alone(page, show, served):
    show(STAGES["lobby"])

    def tab_to(control):
        target = control.element_handle()
        for _ in range(40):
            if target.evaluate("(control) => control === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {control}")

    tab_to(page.get_by_role("radio", name="Picture cards, then new scenes"))
    page.keyboard.press("ArrowDown")
    tab_to(name_box(page, 1))
    page.keyboard.type("Ana\n")
    expect(name_box(page, 2)).to_be_focused()
    tab_to(button(page, "Add a player"))
    page.keyboard.press("Enter")
    expect(name_box(page, 3)).to_be_focused()
    page.keyboard.type("Mia")
    for control, key in [
        (switch(page, "Little one: Mia"), "Space"),
        (switch(page, "Can't see the screen: Mia"), "Space"),
        (switch(page, "Colour questions"), "Space"),
        (page.get_by_text("House rules"), "Enter"),
        (page.get_by_role("group", name="Just for Mia").get_by_role("combobox"), "ArrowUp"),
        (button(page, "Start the game"), "Enter"),
    ]:
        tab_to(control)
        page.keyboard.press(key)
    options = USUAL | {
        "colour_questions": False,
        "cards_to_win:Mia": 4,
        "little:Mia": True,
        "blind:Mia": True,
    }
    assert served.next_event() == Arranged("whatwhat", ("Ana", "Mia"), options, "usual")


def test_the_form_outlives_a_reload_a_corrected_name_and_a_change_of_game(page, show, served):
    show(STAGES["lobby"])
    name_box(page, 1).fill("Mai")
    switch(page, "Little one: Mai").check()
    name_box(page, 1).fill("Mia")
    page.get_by_text("Who? What? Wherewolf!").click()
    page.get_by_text("House rules").click()
    switch(page, "Short night").check()
    page.reload()
    expect(page.locator("summary")).to_have_text("House rules Short night: on")
    button(page, "Start the game").click()
    event = served.next_event()
    assert (event.game, event.players, event.deck) == ("wherewolf", ("Mia",), None)
    assert {"little:Mia": True, "short_night": True}.items() <= event.options.items()
    show(whatwhat())
    show(STAGES["lobby"])
    expect(name_box(page, 1)).to_be_empty()


def test_a_regular_keeps_her_rules_and_her_animal_wherever_she_sits(page, show, served):
    show(replace(STAGES["lobby-again"], last_players=("Ben",), animals={"Ben": 0, "Mia": 5}))
    name_box(page, 2).fill("mia")
    expect(switch(page, "Little one: mia")).to_be_checked()
    expect(page.locator("summary")).to_contain_text("Cards to win for mia: 3")
    button(page, "Remove player 1").click()
    expect(page.locator(".name .avatar img")).to_have_attribute("src", "vendor/emoji/owl.svg")
    button(page, "Start the game").click()
    assert served.next_event().options == USUAL | {"little:mia": True, "cards_to_win:mia": 3}


def test_what_was_chosen_last_wins_whether_it_was_tapped_or_said(page, show):
    show(STAGES["lobby"])
    page.get_by_text("Only new scenes").click()
    show(STAGES["lobby"])
    expect(page.get_by_role("radio", name="Only new scenes")).to_be_checked()
    show(STAGES["lobby-again"])
    expect(page.get_by_role("radio", name="Grandma's quiz")).to_be_checked()
    expect(switch(page, "Colour questions")).to_have_count(0)
    expect(name_box(page, 1)).to_have_value(LONG_NAMES[0])


def test_there_is_a_way_back_to_the_game_just_left(page, show, served):
    show(STAGES["lobby-again"])
    page.get_by_role("button", name="Go back to Who? What? Wherewolf! with Alexandria").click()
    assert served.next_event() == Pressed("resume", about="wherewolf")


def test_every_rule_has_a_line_of_explanation():
    assert [option.name for game in GAMES for option in game.options if not option.about] == []
