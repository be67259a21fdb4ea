"""Pictures, under ids that give nothing away.

A picture's reference spells out its scene or names a file, so it never leaves the process. A page can ask
only for pictures that a view has shown it.
"""

import secrets
from collections import OrderedDict

PICTURE_FIELD = "picture"
REMEMBERED = 512
"""More than any table holds at once; an endless deck must not grow the gallery for ever."""


class Gallery:
    def __init__(self) -> None:
        self._ids: OrderedDict[str, str] = OrderedDict()

    def disguise(self, value: object) -> object:
        """A copy of JSON-like data with an id in every `picture` field that held a reference."""
        if isinstance(value, dict):
            return {
                key: self._id(item) if key == PICTURE_FIELD and item else self.disguise(item)
                for key, item in value.items()
            }
        if isinstance(value, list | tuple):
            return [self.disguise(item) for item in value]
        return value

    def reference(self, picture_id: str) -> str | None:
        return next((reference for reference, known in self._ids.items() if known == picture_id), None)

    def _id(self, reference: str) -> str:
        picture_id = self._ids.pop(reference, None) or secrets.token_hex(12)
        self._ids[reference] = picture_id
        if len(self._ids) > REMEMBERED:
            self._ids.popitem(last=False)
        return picture_id
