"""A campaign's record of how its items were made.

It is a copy, so that a datasheet can tell it after the corpora and the inventory are gone. Each
task adds the kinds of origin that its campaigns can have.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _

VERSION = 2
# Version 1 has no `kind`. The first of these keys that a record has tells it.
_KIND_IN_VERSION_1 = {
    "recipe": "drawn",
    "plan": "drawn",
    "file": "imported",
    "sample": "from_sample",
    "ceiling_of": "ceiling",
}


class SourceCredit(Struct, frozen=True):
    """A corpus or file that sentences came from."""

    name: str
    licence: str = ""
    citation: str = ""
    tagger: str | UnsetType = UNSET
    """Its name and version, if the corpus was added as plain text."""


class Origin(Struct, frozen=True, kw_only=True, tag_field="kind", tag="other"):
    """What every origin has: the corpora or files to credit."""

    corpora: tuple[SourceCredit, ...] = ()

    def with_credits(self, current: Mapping[str, SourceCredit]) -> Self:
        """A copy in which the credits in `current`, by name, replace the recorded ones.

        Of several with one name, the earlier are a file's or a deleted corpus's, and stay.
        """
        last = {each.name: place for place, each in enumerate(self.corpora)}
        corpora = (
            current.get(each.name, each) if place == last[each.name] else each
            for place, each in enumerate(self.corpora)
        )
        return replace(self, corpora=tuple(corpora))

    def as_json(self) -> dict[str, Any]:
        """As the database and datasheets store it."""
        return {"version": VERSION, **msgspec.json.decode(msgspec.json.encode(self))}


class Imported(Origin, frozen=True, kw_only=True, tag="imported"):
    """Items read from a file."""

    file: str


class Ceiling(Origin, frozen=True, kw_only=True, tag="ceiling"):
    """A sample of a release, on which fresh annotators measure the human ceiling."""

    ceiling_of: str
    """The release, as in `pilot-v2`."""


def read_origin(stored: Mapping[str, Any], kinds: Iterable[type[Origin]]) -> Origin:
    """A stored origin of any version, as the one of `kinds` that it is.

    >>> read_origin({"version": 1, "file": "pairs.tsv"}, [Imported, Ceiling])
    Imported(corpora=(), file='pairs.tsv')
    """
    version = stored.get("version", 1)
    if version > VERSION:
        raise Refused(_("A newer version of HuWiC Workbench made this campaign. Upgrade."))
    if version == 1:
        found = (kind for key, kind in _KIND_IN_VERSION_1.items() if key in stored)
        stored = {**stored, "kind": next(found, "other")}
        if "recipe" in stored:  # Pairs were drawn without regard to similarity or other campaigns.
            reused = {"reuse_sentences": True}
            stored = {
                **stored,
                "recipe": {**stored["recipe"], "difficulty": "any", **reused},
                "top_ups": [top_up | reused for top_up in stored.get("top_ups", ())],
            }
    known: list[type[Origin]] = [Origin, *kinds]
    by_tag = {kind.__struct_config__.tag: kind for kind in known}
    return msgspec.convert(stored, by_tag[stored["kind"]])
