"""Ways to look at a page."""

from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def findings(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    # The page's content policy would refuse the copies of its styles that axe preloads.
    options = {"runOnly": WCAG, "resultTypes": ["violations"], "preload": False}
    found = page.evaluate("(options) => axe.run(options)", options)
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found["violations"]]
