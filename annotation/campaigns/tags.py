"""What every campaign's pages have: its tabs, and the names of parts of speech."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from annotation.campaigns.selectors.access import CampaignAccess
from annotation.core.campaigns import parts_of_speech
from induction.core.corpus.collocates import NOUN, VERB

register = template.Library()


@register.filter
def pos_title(pos: str) -> str:
    return parts_of_speech.pos_title(pos, _)


@register.filter
def pos_badge(pos: str) -> str:
    """Follows a noun or a verb, which tells it from another word of its spelling."""
    name = {NOUN: _("noun"), VERB: _("verb")}.get(pos)
    return format_html(' <span class="badge">{}</span>', name) if name else ""


@register.simple_tag(takes_context=True)
def campaign_tabs(context: dict[str, Any], access: CampaignAccess) -> list[dict[str, Any]]:
    route = context["request"].resolver_match.url_name
    return [
        {
            "label": tab.label,
            "url": reverse(tab.route, args=[access.campaign.name]),
            "is_current": tab.holds(route),
        }
        for tab in access.campaign.task.pages.tabs
        if tab.right is None or access.has(tab.right)
    ]
