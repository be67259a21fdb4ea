import pytest

from voicegm.core.errors import UserError
from voicegm.store.text import decode

TEXTS = ["question,answer\nHow much is it?,€20\n", "Who sang it?,Beyoncé\nWhat\u2019s 1939\u201345?,a war\n"]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_text_reads_the_same_in_every_encoding(tmp_path, caplog, text, encoding):
    assert decode(tmp_path / "quiz.csv", text.replace("\n", "\r\n").encode(encoding)) == text
    assert ("not UTF-8" in caplog.text) == (encoding == "cp1252")


@pytest.mark.parametrize("text", ["", "a", "question,answer\nWho?,me\n"])
def test_plain_ascii_needs_no_notice(tmp_path, caplog, text):
    assert (decode(tmp_path / "quiz.csv", text.encode()), caplog.text) == (text, "")


def test_an_old_macs_encoding_can_be_mistaken_for_windows_so_the_reading_is_named(tmp_path, caplog):
    decode(tmp_path / "quiz.csv", TEXTS[1].encode("mac_roman"))
    assert "quiz.csv is not UTF-8, so I read it as" in caplog.text


def test_a_picture_is_no_text(tmp_path):
    with pytest.raises(UserError, match="not a text file"):
        decode(tmp_path / "quiz.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
