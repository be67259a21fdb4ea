"""Runs a benchmark on another checkout's voicegm: `python -m benchmarks.checkout FOLDER TOPIC [OPTION...]`.

`crowd` uses only the outside of the listener and the host, and so runs on release 0.1.0 too.
"""

import runpy
import sys

if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    folder, topic = sys.argv.pop(1), sys.argv.pop(1)
    sys.path.insert(0, folder)
    runpy.run_module(f"benchmarks.{topic}", run_name="__main__")
