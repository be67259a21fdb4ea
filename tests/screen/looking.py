"""Ways to look at a page."""

from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
ANNOUNCING = """() => {
    window.announced = [];
    const note = ({ target, addedNodes, type }) => {
        const element = type === "characterData" ? target.parentElement : target;
        if (!element?.closest("[role=log], [role=status], [role=alert], [aria-live]")) return;
        const changed = type === "characterData" ? [element] : [...addedNodes];
        announced.push(...changed.map((node) => node.textContent.trim()).filter(Boolean));
    };
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver((records) => records.forEach(note)).observe(document.body, changes);
}"""
"""Collects in `announced` what a screen reader is given: whatever is added to a live region."""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def findings(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    # The page's content policy would refuse the copies of its styles that axe preloads.
    options = {"runOnly": WCAG, "resultTypes": ["violations"], "preload": False}
    found = page.evaluate("(options) => axe.run(options)", options)
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found["violations"]]
