"""`python -m voicegm`."""

import sys

from voicegm.cli.main import main

sys.exit(main())
