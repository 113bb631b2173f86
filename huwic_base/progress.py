"""How long work reports to whoever waits for it."""


class Progress:
    """Reports nowhere. Jobs pass a subclass, whose methods raise `Cancelled` on request.

    Long work therefore calls `advance` at least once a second, if only with 0.
    """

    def stage(self, label: str, total: int | None = None) -> None:
        """Begin a stage of `total` units, or of unknown length."""

    def advance(self, amount: int = 1) -> None:
        """Count units of the present stage as done."""

    def log(self, message: str) -> None:
        """Tell the user something worth keeping."""


SILENT = Progress()
