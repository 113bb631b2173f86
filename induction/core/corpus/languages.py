"""What the method needs to know about a language."""

from dataclasses import dataclass

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _


@dataclass(frozen=True)
class Language:
    """A language's profile: how its adjectives and their nouns are counted."""

    code: str
    name: str
    noun_offset: int
    """Where the noun stands: 1 after its adjective, -1 before it."""
    nominative_singular_only: bool
    vague_nouns: frozenset[str]
    """Nouns that go with any sense, and so support none (the paper's rule 3.b)."""


LANGUAGES = {
    language.code: language
    for language in (
        Language("hu", "Hungarian", 1, True, frozenset({"dolog"})),
        Language("en", "English", 1, False, frozenset({"thing"})),
        Language("fr", "French", -1, False, frozenset({"chose"})),
    )
}


def language_named(code: str) -> Language:
    """The profile of a language code, such as "hu". Raises `BadInput` if there is none."""
    try:
        return LANGUAGES[code.strip().lower()]
    except KeyError:
        message = _("There is no profile for the language “{code}”. Choose from: {known}.")
        raise BadInput(
            message.format(code=code, known=", ".join(LANGUAGES)), field="language"
        ) from None
