"""qe-update: rewrites goldens' CHECK lines from the tools' output."""
