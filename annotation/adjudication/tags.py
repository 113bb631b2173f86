"""Where a discussion stands for one of its annotators."""

from django import template

from annotation.campaigns.models import Item, Member

register = template.Library()


@register.filter
def awaits_reply_from(item: Item, member: Member) -> bool:
    """Whether an adjudicator has commented since this annotator last did."""
    for comment in item.comments.select_related("author").order_by("-pk"):
        if comment.author == member or comment.author.adjudicates:
            return comment.author != member
    return False
