"""Translation for code that must not import Django."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def gettext(message: str) -> str:
    """The message in the current user's language, or in English outside the application."""
    return _translate(message)


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogue, to be translated where it is shown."""
    return message


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate
