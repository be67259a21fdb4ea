"""Draws cards side by side in one image: the built-in deck for the docs, or endless scenes to look over.

uv run python scripts/contact_sheet.py docs/images/cards.jpg
uv run python scripts/contact_sheet.py sample.jpg --endless 7
"""

import argparse
import math
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from voicegm.cards.builtin import builtin_deck, endless_deck
from voicegm.cards.pictures import picture
from voicegm.cards.raster import FONT_FILE, rasterise
from voicegm.games.whatwhat.deck import Deck

COLUMNS = 6
CARD = (360, 270)
GAP = 10
ENDLESS_SAMPLE = 36


def contact_sheet(deck: Deck) -> Image.Image:
    across, down = CARD[0] + GAP, CARD[1] + GAP
    sheet = Image.new(
        "RGB", (COLUMNS * across + GAP, math.ceil(len(deck.cards) / COLUMNS) * down + GAP), "white"
    )
    corners = Image.new("L", CARD)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *CARD), 12, fill=255)
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(FONT_FILE, 18)
    for index, card in enumerate(deck.cards):
        row, column = divmod(index, COLUMNS)
        left, top = GAP + column * across, GAP + row * down
        sheet.paste(rasterise(*picture(card.picture), CARD), (left, top), corners)
        badge = (left + CARD[0] - 16, top + CARD[1] - 16)
        pen.circle(badge, 17, fill="#5b3fb5", outline="white", width=2)
        pen.text(badge, str(index + 1), font=font, anchor="mm")
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("output", type=Path)
    parser.add_argument("--endless", type=int, metavar="SEED")
    arguments = parser.parse_args()
    deck = builtin_deck() if arguments.endless is None else endless_deck(arguments.endless, ENDLESS_SAMPLE)
    contact_sheet(deck).save(arguments.output, quality=84, optimize=True)


if __name__ == "__main__":
    main()
