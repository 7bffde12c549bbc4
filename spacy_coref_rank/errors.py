"""The errors that users can put right themselves."""


class CorefError(ValueError):
    """Bad input, settings or weights. The command line shows the message without a traceback."""
