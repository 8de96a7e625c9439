"""The reasons for giving no answer."""


class InputError(ValueError):
    """The input or the options make no sense."""

    __module__ = "gridcount"


class InconclusiveError(ValueError):
    """The input is valid, but too short to settle the question."""

    __module__ = "gridcount"


class LimitError(MemoryError):
    """The work would pass the memory budget or a stated limit."""

    __module__ = "gridcount"
