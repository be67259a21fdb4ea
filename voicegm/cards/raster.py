"""Renders any card picture to pixels, for paper."""

import io
import re
from xml.etree.ElementTree import tostring

import resvg_py
from defusedxml import ElementTree
from PIL import Image, ImageOps

from voicegm.cards.pictures import SVG
from voicegm.core.resources import shipped

FONT_FILE = shipped("decks") / "art" / "font" / "Nunito-Bold.ttf"
FONT_FAMILY = "Nunito"

# The renderer takes any other link for the name of a file, and would open it.
_HARMLESS_LINK = re.compile(r"#\w[\w.-]*|data:image/(?:png|jpe?g|gif|webp);base64,[\w+/=\s]*")


def rasterise(content: bytes, mime: str, size: tuple[int, int]) -> Image.Image:
    """On white, upright, and no larger than `size`. Raises ValueError or OSError for a broken picture."""
    if mime == SVG:
        image = render_svg(_without_outside_links(content), size)
    else:
        original = Image.open(io.BytesIO(content))
        original.draft(None, (max(size), max(size)))
        image = ImageOps.exif_transpose(original)
    if image.mode.startswith("I"):
        # Pillow clips 16-bit greys to white when it converts them.
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA")
    image.thumbnail(size, Image.Resampling.LANCZOS)
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def render_svg(svg: str, size: tuple[int, int]) -> Image.Image:
    """For SVG that links to nothing outside itself."""
    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        width=size[0],
        height=size[1],
        dpi=96,
        skip_system_fonts="text" not in svg,
        font_files=[str(FONT_FILE)],
        font_family=FONT_FAMILY,
        serif_family=FONT_FAMILY,
        sans_serif_family=FONT_FAMILY,
    )
    return Image.open(io.BytesIO(bytes(png)))


def _without_outside_links(content: bytes) -> str:
    root = ElementTree.fromstring(content)
    for element in root.iter():
        for name, value in list(element.attrib.items()):
            if name.rpartition("}")[2] == "href" and not _HARMLESS_LINK.fullmatch(value):
                del element.attrib[name]
    return tostring(root, encoding="unicode")
