"""The one error that people are meant to read."""


class Refusal(Exception):
    """A request that cannot be carried out. The message names the cause in plain words."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
