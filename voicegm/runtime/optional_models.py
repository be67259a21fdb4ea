"""The models that play can begin without. They download behind the first game."""

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from voicegm.store import manifest, models
from voicegm.store.disk import notices
from voicegm.voice.synthesis import MODELS as VOICES


def wanted(voice: str, vosk_model: Path | None) -> list[str]:
    """The optional models that these settings use, the most useful first."""
    unused = {*VOICES.values()} if voice == "system" else set()
    if vosk_model or os.environ.get(models.VOSK_VARIABLE):
        unused.add(models.VOSK)
    return [
        name for name, model in manifest.catalogue().items() if not model.essential and name not in unused
    ]


def absence(name: str) -> str:
    """What is missing and what that costs, fit to be spoken."""
    model = manifest.catalogue()[name]
    return f"I could not get {model.title}, so {model.without}."


def download_behind(
    names: Sequence[str], arrived: Callable[[str], None], failed: Callable[[str], None]
) -> list[str]:
    """Gives the models that are on their way. `failed` is given a sentence; both are called on a thread."""
    coming = []
    for name in (name for name in names if not models.installed(name)):
        if obstacle := models.obstacle(name):
            notices.warning("%s %s", absence(name), obstacle)
        else:
            coming.append(name)

    def download() -> None:
        for name in coming:
            try:
                models.ensure(name)
            except models.ModelUnavailable as error:
                notices.warning("%s", error)
                failed(absence(name))
            else:
                arrived(name)

    threading.Thread(target=download, name="downloads", daemon=True).start()
    return coming


def offer_to_retry(names: Sequence[str], agrees: Callable[[str], bool]) -> None:
    """A failed download is tried again only with consent, so that a machine that can play stays offline."""
    failed = [name for name in names if models.failure(name)]
    if failed and agrees("\n".join([*map(absence, failed), "Try the download again?"])):
        for name in failed:
            models.forget_failure(name)
