"""Kept only until the wake benchmark imports `WakeRule` from the interpreter."""

from voicegm.interpret.meanings import WakeRule as WakeRule
