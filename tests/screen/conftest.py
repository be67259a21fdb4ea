import pytest

from tests.screen.served import PATIENCE, serving
from tests.support.browsers import QUIET, Chromium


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
        launched = playwright.chromium.launch(executable_path=Chromium.program, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error, a breach of the content policy or an outside request."""
    faults = []
    context = browser.new_context(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
    yield page
    context.close()
    assert faults == []
