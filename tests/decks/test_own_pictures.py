import os

import pytest
from PIL import Image

from voicegm.cards import own_pictures
from voicegm.cards.reading import read_deck
from voicegm.core.errors import UserError

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink">{}</svg>'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "zoo/art").mkdir(parents=True)
    Image.new("RGB", (4, 4)).save(tmp_path / "private.png")
    return tmp_path / "zoo"


def picture(folder, written):
    (folder / "deck.csv").write_text(f"card,picture,question,category,answers\n1,{written},Who?,animal,cow")
    return read_deck(folder / "deck.csv").cards[0].picture


@pytest.mark.parametrize("kind", ["png", "jpg", "gif", "webp"])
def test_a_picture_is_found_from_the_deck_and_refused_when_cut_short(folder, kind):
    path = folder / f"art/my cow.{kind}"
    Image.effect_mandelbrot((200, 200), (-2, -2, 2, 2), 50).save(path)
    assert picture(folder, f"art\\my cow.{kind}") == f"file:{path.resolve()}"
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    with pytest.raises(UserError, match=r"row 2: .* (cut short|is not a PNG)"):
        picture(folder, f"art/my cow.{kind}")


def test_a_name_in_another_case_is_the_same_picture(folder):
    Image.new("RGB", (4, 4)).save(folder / "art/Café.PNG")
    rows = "Art/CAFÉ.png,Who?,animal,cow\nart/café.png,What?,food,pie"
    (folder / "deck.csv").write_text(f"picture,question,category,answers\n{rows}", encoding="utf-8")
    [card] = read_deck(folder / "deck.csv").cards
    assert (card.picture, len(card.questions)) == (f"file:{(folder / 'art/Café.PNG').resolve()}", 2)


@pytest.mark.parametrize(
    "written", ["../private.png", "..\\private.png", "art/../../private.png", "{}/private.png"]
)
def test_a_path_cannot_leave_the_folder(folder, written):
    with pytest.raises(UserError, match="outside the deck's folder"):
        picture(folder, written.format(folder.parent))


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_a_link_cannot_leave_the_folder_and_a_pipe_is_not_waited_for(folder):
    (folder / "cow.png").symlink_to(folder.parent / "private.png")
    (folder / "up").symlink_to(folder.parent)
    (folder / "loop").symlink_to("loop")
    os.mkfifo(folder / "pipe.png")
    for written in ("cow.png", "up/private.png"):
        with pytest.raises(UserError, match="outside the deck's folder"):
            picture(folder, written)
    with pytest.raises(UserError, match="row 2"):
        picture(folder, "loop/../cow.png")
    with pytest.raises(UserError, match="not a file"):
        picture(folder, "pipe.png")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cow.png", "moo", "is not a PNG, JPEG"),
        ("cow.svg", "<html/>", "is not an SVG"),
        ("cow.svg", "<svg", "is damaged"),
        ("cow.svg", SVG.format('<image x:href="../private.png"/>'), "refers to another file"),
        ("cow.svg", '<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>', "XML entities"),
        ("other.png", "", '"cow.png" was not found'),
    ],
)
def test_a_bad_picture_is_named(folder, name, content, cause):
    (folder / name).write_text(content)
    with pytest.raises(UserError, match=f"row 2: .*{cause}"):
        picture(folder, name.replace("other", "cow"))


def test_an_svg_may_refer_to_its_own_parts(folder):
    (folder / "cow.svg").write_text(SVG.format('<circle id="a" r="1"/><use x:href="#a"/>'))
    assert picture(folder, "cow.svg").endswith("cow.svg")


def test_the_limits_on_pixels_and_bytes(folder):
    Image.new("1", (8001, 8000)).save(folder / "vast.png")
    with pytest.raises(UserError, match="limit of 64 million pixels"):
        picture(folder, "vast.png")
    os.truncate(folder / "vast.png", own_pictures.MAX_PICTURE_BYTES + 1)
    with pytest.raises(UserError, match="the limit is 20 MB"):
        picture(folder, "vast.png")
