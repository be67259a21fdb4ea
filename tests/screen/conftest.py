from dataclasses import replace

import pytest

from tests.screen.served import PATIENCE, serving
from tests.screen.stages import said
from tests.support.browsers import QUIET, Chromium

OURS = ("http://127.0.0.1:", "https://127.0.0.1:")
FAKE_MICROPHONE = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """For the certificate."""
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path))


@pytest.fixture
def served():
    with serving() as screen:
        yield screen


@pytest.fixture(scope="module")
def browser():
    """One per module: while Playwright is up, its event loop keeps other tests from running their own."""
    from playwright.sync_api import expect, sync_playwright

    if Chromium.program is None:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=Chromium.program, args=[*QUIET, *FAKE_MICROPHONE]
        )
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error, a breach of the content policy or an outside request."""
    faults = []
    context = browser.new_context(
        viewport={"width": 1280, "height": 720}, reduced_motion="reduce", ignore_https_errors=True
    )
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: sent.url.startswith(OURS) or faults.append(sent.url))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def show(page, served):
    """Puts a view on the page, and waits until it is there with its pictures."""
    page.goto(served.url)

    def run(view):
        run.count += 1
        served.show(replace(view, captions=(*view.captions, *said(f"View {run.count}.", first=99))))
        page.get_by_role("log").get_by_text(f"View {run.count}.").wait_for(state="attached")
        page.evaluate("Promise.allSettled([...document.images].map((image) => image.decode()))")

    run.count = 0
    return run
