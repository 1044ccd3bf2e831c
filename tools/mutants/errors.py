"""The errors that end a run with a message."""


class RunError(Exception):
    """The mutants cannot be built or judged."""


class UsageError(Exception):
    """The command line names something that does not exist."""
