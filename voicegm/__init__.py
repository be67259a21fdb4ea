"""An offline, voice-driven game master. Its commands are public; its Python API is not."""

import os

# onnxruntime reports to its makers from native code unless this is set when it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
