"""`python3 -m diff`, for ci/bisect-step, which has no build of the tree that it sits in."""

import sys

from diff.main import main

sys.exit(main(sys.argv[1:]))
