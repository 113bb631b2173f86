"""A campaign's tabs: which of them a person gets, and under which a page lies."""

from typing import Any

from django import template
from django.urls import reverse

from annotation.campaigns.selectors.access import CampaignAccess

register = template.Library()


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
