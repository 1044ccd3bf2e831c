"""qe-test: runs or updates the goldens of any project, with lit underneath."""
