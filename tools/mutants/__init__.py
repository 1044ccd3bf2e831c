"""ci/mutants: plants faults in a copy of the engine, and lists those that no check notices."""
