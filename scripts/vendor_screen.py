"""Rebuilds voicegm/screen/page/vendor from pinned npm packages: Preact, htm, a font and some emoji.

Run `python scripts/vendor_screen.py` (it needs npm) after changing a version or the list of emoji.
The page itself has no build step and fetches nothing.
"""

import json
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

VENDOR = Path(__file__).resolve().parent.parent / "voicegm" / "screen" / "page" / "vendor"
COPIES = {
    "preact@10.29.8": {
        "dist/preact.module.js": "preact.js",
        "hooks/dist/hooks.module.js": "hooks.js",
        "LICENSE": "LICENSE-preact.txt",
    },
    "htm@3.1.1": {"dist/htm.module.js": "htm.js", "LICENSE": "LICENSE-htm.txt"},
    "@fontsource-variable/fredoka@5.3.0": {
        "files/fredoka-latin-wght-normal.woff2": "fredoka.woff2",
        "files/fredoka-latin-ext-wght-normal.woff2": "fredoka-ext.woff2",
        "LICENSE": "LICENSE-fredoka.txt",
    },
}
EMOJI_PACKAGE = "@iconify-json/fluent-emoji-flat@1.2.6"
EMOJI = """
    fox panda frog lion koala owl pig-face monkey-face cat-face unicorn tiger-face dog-face rabbit-face bear
    penguin cow-face
    alarm-clock artist-palette backhand-index-pointing-up bat chequered-flag coin crown derelict-house ear
    framed-picture hatching-chick memo sparkles
    detective evergreen-tree eyes full-moon game-die headstone hot-beverage megaphone mobile-phone mushroom
    octopus open-book performing-arts person-running pineapple ring-buoy robot round-pushpin sleeping-face
    star studio-microphone sun thinking-face top-hat trophy warning wolf
""".split()  # noqa: SIM905


def fetch(package: str, members: list[str]) -> list[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", package], cwd=folder, check=True, capture_output=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            return [archive.extractfile(f"package/{member}").read() for member in members]


def for_browsers(script: bytes) -> bytes:
    """With a relative import in place of the bare one, and no pointer to a source map."""
    return re.sub(rb"//# sourceMappingURL=.*\n?", b"", script.replace(b'from"preact"', b'from"./preact.js"'))


def main() -> None:
    for package, copies in COPIES.items():
        for name, content in zip(copies.values(), fetch(package, list(copies)), strict=True):
            (VENDOR / name).write_bytes(for_browsers(content) if name.endswith(".js") else content)
    icons = json.loads(fetch(EMOJI_PACKAGE, ["icons.json"])[0])["icons"]
    folder = VENDOR / "emoji"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name in EMOJI:
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">{icons[name]["body"]}</svg>\n'
        (folder / f"{name}.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
