"""Copies the Noto Emoji shapes that the cards use into decks/art/, and measures every shape.

    npm pack @iconify-json/noto@1.2.9
    uv run python scripts/build_art.py iconify-json-noto-1.2.9.tgz

With no argument it only measures, which is enough after a change in decks/art/drawn/.
"""

import argparse
import colorsys
import copy
import io
import json
import re
import tarfile
from pathlib import Path
from xml.etree import ElementTree

import resvg_py
from PIL import Image, ImageColor

from voicegm.cards.scenes import shapes

ART = Path(__file__).resolve().parent.parent / "decks" / "art"
SOURCES = ART / "noto.txt"
REACH = 320
"""No shape that is measured lies further than this from its origin."""


def copy_icons(package: Path) -> None:
    with tarfile.open(package) as archive:
        icons = json.load(archive.extractfile("package/icons.json"))["icons"]
    for old in (ART / "noto").glob("*.svg"):
        old.unlink()
    for line in SOURCES.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        name, icon, *fills = line.split()
        # Ids repeat from icon to icon, and several icons share a picture.
        body = re.sub(r'(\bid="|url\(#|href="#)', rf"\g<1>{name}.", icons[icon]["body"])
        group = ElementTree.fromstring(f'<g id="{name}">{body}</g>')
        leave_out(group, [fill[1:] for fill in fills if fill.startswith("-")])
        make_paintable(group, [fill for fill in fills if fill.startswith("#")])
        note = f"Noto Emoji '{icon}', Copyright Google Inc., Apache 2.0. Changed by scripts/build_art.py."
        (ART / "noto" / f"{name}.svg").write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 128 128"><!-- {note} -->'
            f"{ElementTree.tostring(group, encoding='unicode')}</svg>\n",
            encoding="utf-8",
        )


def leave_out(group: ElementTree.Element, fills: list[str]) -> None:
    for parent in list(group.iter()):
        # An element with an id is used elsewhere in the icon.
        parent[:] = [child for child in parent if child.get("id") or child.get("fill") not in fills]


def make_paintable(group: ElementTree.Element, paints: list[str]) -> None:
    """Turns the listed fills into currentColor, with a wash over each that keeps its shade."""
    for parent in list(group.iter()):
        for element in list(parent):
            fill = element.get("fill", "")
            if fill.startswith("url("):
                stop = group.find(f".//*[@id='{fill[5:-1]}']/stop")
                fill = "" if stop is None else stop.get("stop-color", "")
            if fill not in paints:
                continue
            element.set("fill", "currentColor")
            if shift := lightness(fill) - lightness(paints[0]):
                wash = copy.deepcopy(element)
                wash.set("fill", "#fff" if shift > 0 else "#000")
                wash.set("fill-opacity", f"{min(0.6, abs(shift) * 1.4):.2f}")
                parent.insert(list(parent).index(element) + 1, wash)


def lightness(colour: str) -> float:
    return colorsys.rgb_to_hls(*(value / 255 for value in ImageColor.getrgb(colour)))[1]


def measure(name: str) -> list[int]:
    svg = shapes.document(f'<use href="#{name}" x="{REACH}" y="{REACH}"/>', 2 * REACH, 2 * REACH)
    image = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))))
    return [edge - REACH for edge in image.getchannel("A").getbbox()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("package", nargs="?", type=Path)
    if package := parser.parse_args().package:
        copy_icons(package)
    sheets = [*(ART / "noto").glob("*.svg"), ART / "drawn" / "wardrobe.svg", ART / "drawn" / "props.svg"]
    names = sorted(name for sheet in sheets for name in shapes.read_sheet(sheet))
    rows = ",\n".join(f'"{name}": {measure(name)}' for name in names)
    (ART / "boxes.json").write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
