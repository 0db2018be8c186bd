"""`python -m cardlib` is the `cardlib` command."""

import sys

from cardtutor.cli import main

if __name__ == "__main__":
    sys.exit(main())
