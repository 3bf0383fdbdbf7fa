"""The exception that users are meant to see."""


class LexiloomError(Exception):
    """Something the user can mend. The message is one line that names the file, the place and the remedy."""
