"""The tests of qe-explain's page."""
