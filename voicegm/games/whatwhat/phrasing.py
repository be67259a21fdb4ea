"""The old home of `is_shout`."""

from voicegm.games.whatwhat.shout import is_shout as is_shout
