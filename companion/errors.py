"""The one error that every part raises for input that a user can mend."""


class BadInputError(ValueError):
    """Its message is one line that names the cause."""
