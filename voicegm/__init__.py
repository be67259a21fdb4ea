"""An offline, voice-driven game master. Its commands are public; its Python API is not."""

import os

# onnxruntime reports to its makers from native code unless this is set when it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# numpy's products here are small. Its thread pool spins between them, and crawls on a busy machine.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
