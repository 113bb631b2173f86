"""The licences that catalogues know by an id, recognised by their short names."""

import re
from typing import NamedTuple


class Licence(NamedTuple):
    """A licence's id in SPDX's list, and in Hugging Face's."""

    spdx: str
    hugging_face: str

    @property
    def url(self) -> str:
        return f"https://spdx.org/licenses/{self.spdx}.html"


_SAME_IN_BOTH = (
    *(f"CC-BY{terms}-4.0" for terms in ("", "-SA", "-ND", "-NC", "-NC-SA", "-NC-ND")),
    *("CC-BY-3.0", "CC-BY-SA-3.0", "CC0-1.0", "MIT", "Apache-2.0"),
)
_KNOWN = (
    *(Licence(spdx, spdx.lower()) for spdx in _SAME_IN_BOTH),
    Licence("ODbL-1.0", "odbl"),
    Licence("ODC-By-1.0", "odc-by"),
)


def licence_named(name: str) -> Licence | None:
    """None unless the name is wholly a known one's, version included.

    >>> licence_named("cc by-sa 4.0").spdx, licence_named("CC BY-SA"), licence_named("MIT, or ask")
    ('CC-BY-SA-4.0', None, None)
    """
    key = re.sub(r"[\s_–-]+", "-", name).lower()
    return next((each for each in _KNOWN if each.spdx.lower() == key), None)
