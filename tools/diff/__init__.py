"""qe-diff: finds the first stage at which two builds differ, query by query."""
