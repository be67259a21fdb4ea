"""Keeps utterances, when asked to, as cases that `voicegm judge` replays, and deletes them again."""

import contextlib
import io
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from voicegm.core.speech import SAMPLE_RATE
from voicegm.store import codec, paths
from voicegm.store.disk import PRIVATE_FOLDER, append_line, read_lines, write_atomically
from voicegm.store.forgotten import mentions, spellings

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

VERSION = 1
CASES = "cases.jsonl"

Case = dict[str, Any]


def keep(folder: Path, samples: "NDArray[np.float32]", case: Mapping[str, object]) -> Path:
    """Write the next numbered FLAC file, add its line to `cases.jsonl`, and return the file."""
    import soundfile

    sound = io.BytesIO()
    soundfile.write(sound, samples.clip(-1, 1), SAMPLE_RATE, format="FLAC", subtype="PCM_16")
    folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
    if folder.resolve() not in folders():
        append_line(_register(), codec.encode({"version": VERSION, "folder": str(folder.resolve())}))
    clip = folder / f"{max((int(path.stem) for path in _clips(folder)), default=0) + 1:05}.flac"
    write_atomically(clip, sound.getvalue())
    # A case has text or audio, and never both.
    fields = {key: value for key, value in case.items() if key != "text"}
    append_line(folder / CASES, codec.encode({"version": VERSION, **fields, "audio": clip.name}))
    return clip


def folders() -> set[Path]:
    """The usual folder, and every other in which a clip has been kept."""
    noted = (_parsed(line).get("folder") for line in read_lines(_register()))
    return {paths.clips_dir().resolve(), *(Path(folder) for folder in noted if isinstance(folder, str))}


def name_speaker(clip: Path, speaker: str) -> None:
    _edit(clip.parent, lambda case: {**case, "speaker": speaker} if case.get("audio") == clip.name else case)


def delete(folder: Path, doomed: Iterable[Path]) -> None:
    names = {clip.name for clip in doomed}
    for name in names:
        (folder / name).unlink(missing_ok=True)
    _edit(folder, lambda case: {} if str(case.get("audio")) in names else case)


def erase(folder: Path, name: str) -> None:
    """Delete a player's clips, and take their name out of the other cases."""

    def without(case: Case) -> Case:
        players = [str(player) for player in case.get("players") or ()]
        theirs = spellings(name, players)
        return {**case, "players": [each for each in players if each not in theirs]} if theirs else case

    delete(folder, [clip for clip, speaker in _speakers(folder).items() if spellings(name, [speaker])])
    _edit(folder, without, torn=lambda line: b"" if mentions(line, name) else line)


def unnamed(folder: Path) -> list[Path]:
    return [clip for clip, speaker in _speakers(folder).items() if not speaker]


def _speakers(folder: Path) -> dict[Path, str]:
    """Who speaks in each clip. The name is empty where nobody is named."""
    cases = map(_parsed, read_lines(folder / CASES))
    named = {str(case.get("audio")): str(case.get("speaker") or "") for case in cases}
    return {clip: named.get(clip.name, "") for clip in _clips(folder)} if (folder / CASES).exists() else {}


def _clips(folder: Path) -> list[Path]:
    """The folder may be the user's own, so only files that are numbered as ours are count."""
    return list(folder.glob(f"{'[0-9]' * 5}.flac"))


def _register() -> Path:
    return paths.data_dir() / "clip-folders.jsonl"


def _parsed(line: bytes) -> Case:
    with contextlib.suppress(*codec.DAMAGE):
        return msgspec.json.decode(line, type=Case)
    return {}


def _edit(folder: Path, change: Callable[[Case], Case], torn: Callable[[bytes], bytes] = bytes) -> None:
    """An empty case is dropped. A line that does not change keeps its bytes."""

    def edited(line: bytes) -> bytes:
        if not (case := _parsed(line)):
            return torn(line)
        changed = change(case)
        return line if changed == case else codec.encode(changed) if changed else b""

    before = read_lines(folder / CASES)
    if (after := list(map(edited, before))) != before:
        write_atomically(folder / CASES, b"".join(line + b"\n" for line in after if line))
