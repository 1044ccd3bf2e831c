"""`python3 -m mutants`, which ci/mutants runs."""

import sys

from mutants.main import main

sys.exit(main(sys.argv[1:]))
