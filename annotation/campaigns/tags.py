"""A campaign's tabs: which of them a person gets, and under which a page lies."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.campaigns.models import Task
from annotation.campaigns.selectors.access import Right, Standing

register = template.Library()


@dataclass(frozen=True)
class Tab:
    label: Any
    route: str
    right: Right | None = None
    task: Task | None = None
    below: tuple[str, ...] = ()
    """How the names of its further pages' routes begin."""

    def is_open_to(self, standing: Standing) -> bool:
        suits_task = self.task in (None, standing.campaign.task)
        return suits_task and (self.right is None or standing.has(self.right))

    def holds(self, route: str) -> bool:
        return route.startswith((self.route, *self.below))


TABS = (
    Tab(_("Overview"), "campaign-detail"),
    Tab(
        _("Items"),
        "campaign-items",
        Right.PREPARE,
        Task.PAIRS,
        below=("item-detail", "item-swap", "campaign-yields", "campaign-top-up"),
    ),
    Tab(_("Words"), "sample-words", task=Task.SENSES, below=("word-", "item-detail")),
    Tab(_("Report"), "sample-report", Right.SEE_RESULTS, Task.SENSES),
    Tab(_("Agreement"), "campaign-agreement", Right.SEE_RESULTS),
    Tab(_("Adjudication"), "campaign-disputes", Right.ADJUDICATE, below=("item-ruling",)),
    Tab(_("Baselines"), "sample-baselines", Right.SEE_RESULTS, Task.SENSES),
    Tab(_("Releases"), "campaign-releases", Right.RELEASE, Task.PAIRS, below=("release-",)),
    Tab(_("Releases"), "sample-releases", Right.RELEASE, Task.SENSES, below=("sample-pairs",)),
    Tab(_("Guidelines"), "campaign-guidelines"),
    Tab(_("People and settings"), "campaign-settings", Right.MANAGE),
)


@register.simple_tag(takes_context=True)
def campaign_tabs(context: dict[str, Any], standing: Standing) -> list[dict[str, Any]]:
    route = context["request"].resolver_match.url_name
    return [
        {
            "label": tab.label,
            "url": reverse(tab.route, args=[standing.campaign.name]),
            "is_current": tab.holds(route),
        }
        for tab in TABS
        if tab.is_open_to(standing)
    ]
