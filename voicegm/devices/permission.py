"""Whether the system lets us listen. macOS refuses by giving silence, and Windows by not opening."""

import importlib
import platform

_RESTRICTED, _DENIED = 1, 2
"""Values of macOS's AVAuthorizationStatus. It is 0 until opening a microphone has asked the user."""
REFUSED = (
    "macOS does not let me use the microphone. In System Settings, under Privacy & Security, then "
    "Microphone, turn on your terminal, and start it again."
)
_WINDOWS_HINT = "In Settings, under Privacy, then Microphone, let desktop apps use it."


def refused() -> bool:
    if platform.system() != "Darwin":
        return False
    try:
        media = importlib.import_module("AVFoundation")
    except ImportError:
        return False
    status = media.AVCaptureDevice.authorizationStatusForMediaType_(media.AVMediaTypeAudio)
    return status in (_RESTRICTED, _DENIED)


def hint() -> str:
    """Advice to add to the message that a microphone would not open."""
    return f" {_WINDOWS_HINT}" if platform.system() == "Windows" else ""
