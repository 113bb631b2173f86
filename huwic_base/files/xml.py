"""Checking XML with libxml2, and putting its refusals in the user's terms."""

from lxml import etree

from huwic_base.i18n import gettext as _

# These are libxml2's own limits.
MAX_DEPTH = 256
MAX_TEXT_MEGABYTES = 10


class _NoTree:
    def close(self) -> None:
        pass


def checker(encoding: str | None = None) -> "etree.XMLParser":
    """A parser that only checks, at a fifth of the cost of building a tree."""
    return etree.XMLParser(target=_NoTree(), encoding=encoding, resolve_entities=False)  # type: ignore[arg-type]


def too_deep() -> str:
    return _("its elements are nested more than {limit} deep.").format(limit=MAX_DEPTH)


def too_long() -> str:
    cause = _("a tag, text or comment runs on for more than {limit} MB.")
    return cause.format(limit=MAX_TEXT_MEGABYTES)


def limit_passed(error: etree.XMLSyntaxError) -> str | None:
    if "Excessive depth" in error.msg:
        return too_deep()
    if "amplification" in error.msg:
        return _("its entities multiply the text many times over. Write them out.")
    return too_long() if "XML_PARSE_HUGE" in error.msg or "too big" in error.msg else None


def reason_of(error: etree.XMLSyntaxError) -> str:
    """libxml2's message without its line number, which `BadFile` adds."""
    return (error.msg.rpartition(", line")[0] or error.msg).strip()


def cause_of(error: etree.XMLSyntaxError) -> str:
    malformed = _("this is not well-formed XML: {reason}.")
    return limit_passed(error) or malformed.format(reason=reason_of(error))
