"""``python -m mlfs_weka`` is the ``mlfs`` command, for systems where that is not on the path."""

import sys

from mlfs_weka._cli import main

if __name__ == "__main__":
    sys.exit(main())
