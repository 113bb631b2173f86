"""What adjudicators see, and annotators of an item under discussion."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, Func, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotation.adjudication.models import Comment, Decision
from annotation.campaigns.models import Assignment, Item, Member, Purpose
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.campaigns.selectors.choices import label_names
from annotation.core.campaigns.resolution import AWAITING_DECISION, DECIDED, Resolution
from annotation.core.campaigns.rights import Right
from huwic_base.errors import Refused

MAX_SIMILAR = 8


def adjudicable_items(access: CampaignAccess) -> QuerySet[Item]:
    """The items that an adjudicator may decide: all that they were not asked to answer."""
    access.require(Right.ADJUDICATE)
    return access.campaign.items.filter(not_asked_of(access.member))


def not_asked_of(member: Member | OuterRef | None) -> Q:
    """Selects the data items that a member was not asked to answer."""
    own = Assignment.objects.filter(Q(holder=member), item=OuterRef("pk"))
    return Q(~Exists(own), purpose=Purpose.DATA)


def disputes(access: CampaignAccess) -> QuerySet[Item]:
    """The adjudicator's queue. A word's items come together, so that they are decided alike."""
    waiting = adjudicable_items(access).filter(resolution__in=AWAITING_DECISION)
    return waiting.order_by("lemma", "ordinal")


def decided_items(access: CampaignAccess) -> QuerySet[Item]:
    return adjudicable_items(access).filter(resolution__in=DECIDED).order_by("lemma", "ordinal")


def with_decision_counts(items: QuerySet[Item]) -> QuerySet[Item]:
    """Each gets a `decision_count`, which a later decision can give as `decisions_seen`."""
    own = Decision.objects.filter(item=OuterRef("pk")).order_by()
    return items.annotate(decision_count=own.values(count=Func("pk", function="count")))


def dispute_after(access: CampaignAccess, item: Item) -> Item | None:
    """The next item in the queue, which wraps round. Items under discussion are skipped."""
    others = disputes(access).exclude(resolution=Resolution.DISCUSSED).exclude(pk=item.pk)
    return (
        others.filter(lemma=item.lemma, ordinal__gt=item.ordinal).first()
        or others.filter(lemma__gt=item.lemma).first()
        or others.first()
    )


def check_may_decide(access: CampaignAccess, item: Item) -> None:
    if not adjudicable_items(access).filter(pk=item.pk).exists():
        raise PermissionDenied(_("Nobody adjudicates an item that they were asked to answer."))


def check_decidable(item: Item) -> None:
    is_revisable = item.campaign.task.has_revisable_labels and item.final_label
    if item.resolution not in (*AWAITING_DECISION, *DECIDED) and not is_revisable:
        raise Refused(_("This item is not in dispute. An answer may have been corrected."))


def similar_decisions(access: CampaignAccess, item: Item) -> list[Item]:
    """Decided items of the same word, those that share a collocate with this one first."""
    collocates = {usage.noun for usage in item.usages.all()} - {""}
    decided = decided_items(access).filter(lemma=item.lemma, pos=item.pos).exclude(pk=item.pk)
    latest = decided.order_by("-ordinal").prefetch_related("usages")[: 10 * MAX_SIMILAR]
    by_likeness = sorted(
        latest, key=lambda other: -len(collocates & {usage.noun for usage in other.usages.all()})
    )
    return by_likeness[:MAX_SIMILAR]


def discussions_of(member: Member) -> QuerySet[Item]:
    """The items under discussion that this annotator answered.

    One `awaits_reply` if an adjudicator has commented on it since the annotator last did.
    """
    reply = Comment.objects.filter(item=OuterRef("item"), author=member, pk__gte=OuterRef("pk"))
    asked = Comment.objects.filter(~Exists(reply), item=OuterRef("pk"), author__adjudicates=True)
    discussed = member.campaign.items.filter(pk__in=open_questions().values("item"))
    answered = discussed.filter(pk__in=member.assignments.independent().values("item"))
    return answered.annotate(awaits_reply=Exists(asked))


def open_questions() -> QuerySet[Comment]:
    """Adjudicators' comments that no decision has followed. A decided item can have one too."""
    own_answer = Assignment.objects.filter(item=OuterRef("item"), holder=OuterRef("author"))
    later = Decision.objects.filter(item=OuterRef("item"), created_at__gt=OuterRef("created_at"))
    return Comment.objects.filter(~Exists(own_answer), ~Exists(later))


def is_party_to_discussion(access: CampaignAccess, item: Item) -> bool:
    return (
        access.annotates
        and item.assignments.independent().filter(holder=access.member).exists()
        and item.comments.exists()
    )


def check_may_discuss(access: CampaignAccess, item: Item) -> None:
    """A discussion shows answers, so an adjudicator who is still blind cannot lead one."""
    if not is_party_to_discussion(access, item):
        check_may_decide(access, item)
        access.require(Right.SEE_RESULTS)


@dataclass(frozen=True)
class ShownAnswer:
    annotator: str
    label: str
    text: str
    note: str


def shown_answers(access: CampaignAccess, item: Item) -> list[ShownAnswer] | None:
    """An item's independent answers, or None where this person must not see them yet."""
    if not (access.has(Right.SEE_RESULTS) or is_party_to_discussion(access, item)):
        return None
    return answers_to([item], access)[item.pk]


def answers_to(items: list[Item], access: CampaignAccess) -> dict[int, list[ShownAnswer]]:
    """The answers to each item, by its id. The caller has checked the right to see them."""
    names = label_names(access.campaign)
    answers = Assignment.objects.independent().filter(item__in=items).select_related("holder__user")
    shown: dict[int, list[ShownAnswer]] = {item.pk: [] for item in items}
    for answer in answers.order_by("holder__number"):
        assert answer.holder
        name, label = answer.holder.shown_name(access.campaign), answer.label
        shown[answer.item_id].append(ShownAnswer(name, label, names[label], answer.note))
    return shown
