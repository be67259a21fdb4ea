"""Writing a quiz on the page, at a phone's size."""

import pytest
from playwright.sync_api import expect

from tests.screen.looking import button, findings
from tests.screen.stages import STAGES, whatwhat
from tests.screen.test_sizes import STICKING_OUT
from voicegm.cards import library
from voicegm.cards.library import QuizRow
from voicegm.core.events import QuizzesChanged

pytestmark = pytest.mark.browser

NAME = "Grandma's quiz"
FRANCE = QuizRow("What is the capital of France?", ("Paris",))
DROP = """(editor, [name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PASTE = """(field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(autouse=True)
def lobby(page, show):
    page.set_viewport_size({"width": 360, "height": 640})
    page.on("dialog", lambda leaving: leaving.accept())
    show(STAGES["lobby-again"])


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def saved_rows(name=NAME):
    return [each.row for each in library.preview_saved(name).rows]


def test_a_quiz_is_typed_pasted_and_dropped_and_each_row_is_shown_before_it_is_saved(page, show, served):
    markup = '=1+1 <img id="made"> or what?'
    button(page, "Make a quiz").click()
    page.keyboard.type(NAME)
    field(page, "Question 1").fill(markup)
    page.keyboard.type("\n2\nWho?")
    button(page, "Add a question").click()
    field(page, "Question 3").evaluate(PASTE, "Q: What is the capital of France?\nA: Paris")
    button(page, "Add these questions").click()
    expect(field(page, "Answer 3")).to_have_value("Paris")
    text = "question,answer,options\nWhich is a planet?,Mars,Mars|Pluto"
    page.locator(".editor").evaluate(DROP, ["more.csv", text])
    expect(field(page, "Choices to read out 4")).to_have_value("Mars\nPluto")
    page.reload()
    show(STAGES["asleep"])
    expect(page.locator(".quiz-row.faulty")).to_contain_text("no answer")
    expect(page.locator(".fine")).to_have_count(3)
    assert findings(page) + page.evaluate(STICKING_OUT) == []
    button(page, "Save").click()
    expect(page.get_by_role("dialog", name="Save only the others?")).to_contain_text("1 question cannot")
    assert findings(page) + library.names() == []
    button(page, "Save the others").click()
    assert served.next_event() == QuizzesChanged()
    planet = QuizRow("Which is a planet?", ("Mars",), ("Mars", "Pluto"))
    assert saved_rows() == [QuizRow(markup, ("2",)), FRANCE, planet]
    expect(page.locator(".editor, #made")).to_have_count(0)


def test_nothing_is_replaced_discarded_or_deleted_without_asking(page, served):
    library.save(NAME, [FRANCE])
    button(page, "Edit this quiz").click()
    for name in ("Remove question 1", "Put question 1 back"):
        button(page, name).click()
    field(page, "Answer 1").fill("Lyon")
    for name in ("Save", "Delete the quiz", "Close"):
        button(page, name).click()
        button(page, "Go back").click()
        assert saved_rows() == [FRANCE]
    button(page, "Save").click()
    button(page, "Replace it").click()
    assert served.next_event() == QuizzesChanged()
    assert saved_rows()[0].answers == ("Lyon",)
    button(page, "Edit this quiz").click()
    expect(field(page, "Answer 1")).to_have_value("Lyon")
    button(page, "Delete the quiz").click()
    button(page, "Delete it").click()
    assert served.next_event() == QuizzesChanged()
    assert library.names() == []


def test_a_bad_file_or_name_gets_its_reason_and_loses_nothing(page):
    button(page, "Make a quiz").click()
    field(page, "Question 1").fill("Who?")
    field(page, "Answer 1").fill("Me")
    alert = page.locator(".editor").get_by_role("alert")
    for name, data, reason in [
        ("big.csv", b"x" * (library.MAX_UPLOAD_BYTES + 1), "limit of 2 MB"),
        ("quiz.pdf", b"%PDF-1.7", "PDF"),
        ("empty.txt", b"", "empty"),
    ]:
        page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
        expect(alert).to_contain_text(reason)
    button(page, "Paste a list").click()
    page.keyboard.insert_text("Where? - Here")
    button(page, "Save").click()
    expect(field(page, "Answer 2")).to_have_value("Here")
    field(page, "Name of the quiz").fill("../up")
    button(page, "Save").click()
    expect(alert).to_contain_text("name")
    expect(field(page, "Answer 1")).to_have_value("Me")
    assert library.names() == []


def test_the_answers_reach_no_other_page_and_a_quiz_stays_closed_during_a_game(page, show, served):
    library.save(NAME, [FRANCE])
    frames = []
    other = page.context.new_page()
    other.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    other.goto(served.url)
    button(page, "Edit this quiz").click()
    expect(field(page, "Answer 1")).to_have_value("Paris")
    show(whatwhat())
    expect(other.locator(".question")).to_be_visible()
    assert frames
    assert "Paris" not in "".join(frames) + other.content()

    def post(origin=served.url[:-1], **data):
        return other.request.post(f"{served.url}quizzes", data=data, headers={"Origin": origin}).status

    assert post(type="open", name=NAME) == post(type="delete", name=NAME) == 403
    assert post(type="check", rows=[]) == 200
    assert post("http://elsewhere.example", type="check", rows=[]) == 403
    assert post(type="check", rows=[{"question": 1}]) == 400
    assert post(type="paste", text="x" * 2 * library.MAX_UPLOAD_BYTES) == 413
