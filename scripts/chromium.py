"""Finds the browser for the tests, the screenshots and the benchmarks."""

import shutil

_WHOLE = ("chromium", "chromium-browser", "google-chrome")
_SHELL = "chromium-headless-shell"


def installed_chromium(*, prefer_shell: bool = False) -> str | None:
    """One on the PATH or else None, which stands for the one that Playwright installed."""
    names = (_SHELL, *_WHOLE) if prefer_shell else (*_WHOLE, _SHELL)
    return next(filter(None, map(shutil.which, names)), None)
