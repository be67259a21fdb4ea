"""Every state of the page, on the screens that families own. Sizes are what a browser leaves of each."""

import pytest
from playwright.sync_api import expect

from tests.screen.looking import button
from tests.screen.stages import CARDS, STAGES, whatwhat

pytestmark = pytest.mark.browser

TV, LAPTOP, TABLET = (1920, 1080), (1366, 657), (768, 1024)
SHORT_PHONE, SIDEWAYS_PHONE = (360, 560), (667, 331)
STICKING_OUT = """() => [...document.querySelectorAll("body *:not(svg *, .cover *, .confetti *)")]
    .filter((e) => e.getBoundingClientRect().left < -1 || e.getBoundingClientRect().right > innerWidth + 1)
    .map((e) => e.className)"""
HIDDEN = """(selector) => [...document.querySelectorAll(selector)].filter((e) => {
    const { top, bottom } = e.getBoundingClientRect();
    const within = e.closest("main")?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight };
    return top < within.top - 1 || bottom > within.bottom + 1;
}).map((e) => e.className)"""
CUT = """() => [...document.querySelectorAll("body *:not(svg *, .unseen, .cover, .map, .confetti, input)")]
    .filter((e) => e.textContent.trim() && getComputedStyle(e).overflowY === "hidden" && e.clientWidth > 1)
    .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1)
    .map((e) => e.textContent)"""
BROKEN_NAMES = """() => [...document.querySelectorAll("bdi")].filter((e) => {
    const range = document.createRange();
    range.selectNodeContents(e);
    return /^\\w+$/.test(e.textContent) && range.getClientRects().length > 1;
}).map((e) => e.textContent)"""
NEEDED = ".typing input, .replies, .question, .asks, .letters, .part.open"
"""To answer, nobody should have to scroll."""


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))


@pytest.mark.parametrize("size", [pytest.param(SHORT_PHONE, marks=pytest.mark.long), SIDEWAYS_PHONE])
def test_a_phone_shows_the_question_and_the_answer_box_and_nothing_sticks_out(page, show, size):
    resize(page, size)
    for name, view in STAGES.items():
        show(view)
        assert page.evaluate(STICKING_OUT) == [], name
        assert page.evaluate(HIDDEN, NEEDED) == [], name
        assert page.evaluate(CUT) + page.evaluate(BROKEN_NAMES) == [], name
        assert page.evaluate("[...document.images].filter((i) => !i.naturalWidth).map((i) => i.src)") == []


@pytest.mark.parametrize("size", [TV, pytest.param(LAPTOP, marks=pytest.mark.long), TABLET])
def test_a_large_screen_shows_all_of_a_game_and_the_picture_large(page, show, size):
    resize(page, size)
    for name, view in STAGES.items():
        show(view)
        assert page.evaluate(CUT) + page.evaluate(BROKEN_NAMES) == [], name
        if view.stage != "lobby":
            assert page.evaluate(HIDDEN, f"{NEEDED}, main li, main .button, .note") == [], name
        elif size != TABLET:
            expect(button(page, "Start the game")).to_be_in_viewport(ratio=0.99)
    show(whatwhat())
    picture = page.get_by_alt_text(CARDS[0].description)
    expect(picture).to_be_in_viewport(ratio=1)
    assert picture.bounding_box()["height"] > (0.4 if size == TABLET else 0.65) * size[1]
