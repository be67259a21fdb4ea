"""The one kind of failure that is shown to users."""


class UserError(Exception):
    """Something that the user can put right. The message names the cause and needs no traceback."""
