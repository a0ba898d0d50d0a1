"""Refusals that are no fault of what was typed."""

from houserule.engine.errors import HouseruleError


class Missing(HouseruleError):
    """There is no such game, link, file or run."""


class Forbidden(HouseruleError):
    """This link may not do that."""


class Stale(HouseruleError):
    """The request was made before the game's last step, as by a double click or an old tab."""

    def __init__(self, cause: str = "the game has moved on since this page was drawn, so nothing was done.") -> None:
        super().__init__(cause)
