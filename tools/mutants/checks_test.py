"""Which goldens are left out."""

import unittest

from mutants.checks import repeats_the_shards

SEEDS = "REQUIRES: long\nRUN: qe-fuzz --seeds 0..159 --jobs 2 | %match\n"


class ChecksTest(unittest.TestCase):
    def test_only_a_long_run_of_the_default_seeds_is_left_out(self):
        self.assertTrue(repeats_the_shards(SEEDS))
        self.assertFalse(repeats_the_shards(SEEDS + "RUN: qe-run %s\n"))
        self.assertFalse(repeats_the_shards(SEEDS.replace("0..159", "0..1599")))
        self.assertFalse(repeats_the_shards(SEEDS.replace("REQUIRES: long", "")))
