"""Audio files, read as if a microphone had heard them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from voicegm.core.errors import UserError
from voicegm.core.speech import SAMPLE_RATE

Samples = NDArray[np.float32]

LOWEST_RATE = 4_000
"""Below this a file holds no speech, and a small one would grow huge when resampled."""
READ_FRAMES = 32_768


def read_audio(path: Path) -> Samples:
    """The whole file as [frames, channels] at 16 kHz."""
    return np.concatenate(list(_chunks(path, _open(path))))


def read_blocks(path: Path, frames: int = 320) -> Iterator[Samples]:
    """Blocks of [frames, channels] at 16 kHz, the last one padded. An unreadable file fails at once."""
    return _even_blocks(_chunks(path, _open(path)), frames)


def _open(path: Path) -> soundfile.SoundFile:
    try:
        path.open("rb").close()  # libsndfile would call every one of these causes a "system error".
        file = soundfile.SoundFile(path)
    except OSError as error:
        raise UserError(f"Cannot read the recording {path}: {str(error.strerror).lower()}.") from error
    except ValueError as error:
        raise UserError(f"Cannot read the recording {str(path)!a}: that is not a file name.") from error
    except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a ".raw" file has no header.
        raise UserError(
            f"Cannot read the recording {path}: it is not a readable WAV or FLAC file."
        ) from error
    if file.samplerate < LOWEST_RATE:
        file.close()
        raise UserError(
            f"Cannot read the recording {path}: {file.samplerate} Hz is too low a rate for speech."
        )
    return file


def _chunks(path: Path, file: soundfile.SoundFile) -> Iterator[Samples]:
    with file:
        resampler = soxr.ResampleStream(file.samplerate, SAMPLE_RATE, file.channels)
        last = False
        while not last:
            try:
                chunk = file.read(READ_FRAMES, dtype="float32", always_2d=True)
            except soundfile.SoundFileError as error:
                raise UserError(f"Cannot read the recording {path}: it is damaged or cut short.") from error
            last = len(chunk) < READ_FRAMES
            chunk = np.clip(np.nan_to_num(chunk), -1.0, 1.0)
            yield chunk if file.samplerate == SAMPLE_RATE else resampler.resample_chunk(chunk, last=last)


def _even_blocks(chunks: Iterator[Samples], frames: int) -> Iterator[Samples]:
    rest: Samples | None = None
    for chunk in chunks:
        rest = chunk if rest is None else np.concatenate([rest, chunk])
        while len(rest) >= frames:
            yield rest[:frames]
            rest = rest[frames:]
    if rest is not None and len(rest):
        yield np.pad(rest, ((0, frames - len(rest)), (0, 0)))
