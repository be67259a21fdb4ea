import base64
import io
import re
from typing import get_args

import numpy as np
import pytest
from PIL import Image, ImageColor

from voicegm.cards.builtin import builtin_deck, endless_deck
from voicegm.cards.pictures import SCENE_PREFIX, SVG, face_svg, picture
from voicegm.cards.raster import rasterise, render_svg
from voicegm.cards.scenes.parts import catalogue
from voicegm.cards.scenes.scene import parse
from voicegm.cards.scenes.shapes import document
from voicegm.cards.scenes.stage import HEIGHT, WIDTH, arrange
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.view import RIGHT_FACES, WRONG_FACES, Face

CARDS = builtin_deck().cards + endless_deck(seed=9, size=60).cards
SMALL = (200, 150)


def scene_of(card):
    return parse(card.picture.removeprefix(SCENE_PREFIX))


def pixels_of(image, colour):
    return int((np.abs(np.asarray(image, int)[..., :3] - ImageColor.getrgb(colour)).sum(axis=2) < 40).sum())


def test_every_scene_is_one_closed_svg():
    for card in CARDS + endless_deck(seed=10, size=300).cards:
        content, mime = picture(card.picture)
        svg = content.decode()
        ids = re.findall(r'\bid="([^"]+)"', svg)
        assert mime == SVG
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'(?:href="|url\()([^")]+)', svg)) <= {f"#{name}" for name in ids}
        assert not re.search(r"<(script|image|text|foreignObject)", svg)


def test_a_counted_thing_is_drawn_that_many_times():
    counted = [(card, item) for card in CARDS for item in scene_of(card).items() if item.count > 1]
    assert counted
    for card, item in counted:
        drawn = picture(card.picture)[0].decode().partition("</defs>")[2]
        assert drawn.count(f'href="#{item.part.key}"') == item.count, card.picture


def test_figures_are_whole_and_a_named_colour_covers_a_visible_patch():
    for card in CARDS:
        figures = "".join(figure.markup for figure in arrange(scene_of(card))[0])
        image = render_svg(document(figures, WIDTH, HEIGHT), SMALL)
        left, top, right, bottom = image.getchannel("A").point(lambda alpha: alpha > 128).getbbox()
        assert min(left, top, SMALL[0] - right, SMALL[1] - bottom) > 0, card.picture
        for item in scene_of(card).items():
            if item.colour:
                assert pixels_of(image, item.paint) >= 40, (card.picture, item.noun)


def test_every_character_can_be_drawn():
    for part in (part for part in catalogue().values() if part.build):
        assert f'id="{part.key}"'.encode() in picture(f"{SCENE_PREFIX}moon | {part.key}")[0]


def test_a_reference_from_the_first_release_still_draws():
    content, mime = picture(
        "scene:1:desert snow | penguin wears red scarf on skateboard | lion as firefighter"
    )
    image = rasterise(content, mime, SMALL)
    assert image.size == SMALL
    assert pixels_of(image, catalogue()["red"].paint) > 100


def test_right_and_wrong_faces_differ_without_colour():
    assert set(RIGHT_FACES + WRONG_FACES) == set(get_args(Face))
    greys = {
        face: np.asarray(rasterise(face_svg(face), SVG, (64, 64)).convert("L")) for face in get_args(Face)
    }
    assert min(greys[face].mean() for face in RIGHT_FACES) > max(greys[f].mean() for f in WRONG_FACES) + 20
    assert len({grey.tobytes() for grey in greys.values()}) == 6


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "webp"])
def test_a_users_picture_is_typed_by_its_content(tmp_path, kind):
    path = tmp_path / "photo.png"
    Image.new("RGB", (8, 8), "red").save(path, kind)
    assert picture(f"file:{path}") == (path.read_bytes(), f"image/{kind}")


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("", "cannot show"),
        ("scene:2:moon | fox", "cannot show"),
        ("scene:1:moon | gryphon", "gryphon"),
        ("scene:1:moon | snake juggles 3 apple", "snake"),
        ("file:cat.png", "whole path"),
        ("file:{folder}/gone.png", "gone.png"),
        ("file:{folder}/notes.png", "is not a PNG"),
    ],
)
def test_a_bad_reference_names_its_cause(tmp_path, reference, cause):
    (tmp_path / "notes.png").write_text("not a picture")
    with pytest.raises(UserError, match=cause):
        picture(reference.format(folder=tmp_path))


def svg_showing(link, element):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {namespaces} viewBox="0 0 9 9">{element.format(link)}</svg>'


@pytest.mark.parametrize(
    "element",
    [
        '<image href="{}" width="9" height="9"/>',
        '<image xlink:href="{}" width="9" height="9"/>',
        '<filter id="f"><feImage href="{}"/></filter><rect width="9" height="9" filter="url(#f)"/>',
    ],
)
def test_an_svg_shows_embedded_images_but_never_another_file(tmp_path, element):
    other = tmp_path / "other.png"
    Image.new("RGB", (9, 9), "red").save(other)
    linked = svg_showing(other, element)
    embedded = svg_showing(f"data:image/png;base64,{base64.b64encode(other.read_bytes()).decode()}", element)
    nested = svg_showing(f"data:image/svg+xml;base64,{base64.b64encode(linked.encode()).decode()}", element)
    assert pixels_of(render_svg(linked, SMALL), "red"), "unguarded, the renderer does read the file"
    assert pixels_of(rasterise(embedded.encode(), SVG, SMALL), "red")
    assert not pixels_of(rasterise(linked.encode(), SVG, SMALL), "red")
    assert not pixels_of(rasterise(nested.encode(), SVG, SMALL), "red")


def saved(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue(), f"image/{kind}"


def test_photos_are_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert rasterise(*saved(Image.new("RGB", (40, 20)), "jpeg", exif=exif), SMALL).size == (20, 40)


@pytest.mark.parametrize(
    ("image", "grey"),
    [(Image.new("RGBA", (4, 4), (0, 0, 0, 0)), 255), (Image.new("I;16", (4, 4), 0x4000), 64)],
)
def test_transparent_and_16_bit_pictures_keep_their_look(image, grey):
    assert rasterise(*saved(image, "png"), SMALL).getpixel((0, 0)) == (grey, grey, grey)


def test_a_very_tall_svg_stays_within_the_size():
    tall = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 1000"/>'
    assert render_svg(tall, SMALL).height <= SMALL[1]
