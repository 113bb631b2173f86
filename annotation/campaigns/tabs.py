"""The tabs that campaigns of every task have."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from annotation.core.campaigns.rights import Right


@dataclass(frozen=True)
class Tab:
    label: StrOrPromise
    route: str
    right: Right | None = None
    """Only those who have it get the tab."""
    below: tuple[str, ...] = ()
    """How the route names of the pages under this tab begin."""

    def holds(self, route: str) -> bool:
        return route.startswith((self.route, *self.below))


OVERVIEW = Tab(_("Overview"), "campaign-detail")
AGREEMENT = Tab(_("Agreement"), "campaign-agreement", Right.SEE_RESULTS)
ADJUDICATION = Tab(_("Adjudication"), "campaign-disputes", Right.ADJUDICATE, below=("item-ruling",))
RELEASES = Tab(_("Releases"), "campaign-releases", Right.RELEASE, below=("release-",))
GUIDELINES = Tab(_("Guidelines"), "campaign-guidelines")
SETTINGS = Tab(_("People and settings"), "campaign-settings", Right.MANAGE)

DEFAULT_TABS = (OVERVIEW, AGREEMENT, ADJUDICATION, RELEASES, GUIDELINES, SETTINGS)
