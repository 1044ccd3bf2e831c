"""qe-bench's peers."""
