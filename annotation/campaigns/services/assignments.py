"""Gives each annotator their next assignment, by leasing them a free slot for a while."""

import random
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.campaigns.models import (
    Assignment,
    AssignmentKind,
    CampaignState,
    Item,
    Member,
    Purpose,
)
from annotation.campaigns.selectors.access import access_to
from annotation.campaigns.selectors.twins import not_asked_elsewhere
from annotation.campaigns.services import locks
from annotation.core.campaigns.order import personal_order
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.models import User
from huwic_base.errors import Refused

LEASE = timedelta(minutes=20)
# A repeat waits this many turns, so that the first answer has been forgotten.
TURNS_BEFORE_REPEAT = 25
# Where work goes word by word it waits no longer than this, to be mostly of the word at hand.
TURNS_ON_A_WORD = 100
# With no free slot within so many steps, few are left, and it is quicker to sort those.
STEPS_WALKED = 500

# Walks the person's order from their cursor, once round at most, and stops at the first slot that
# they can have. Slots that come free behind the cursor are met on the next round. After the first
# steps it visits only those that have an unanswered slot.
_LEASE_NEXT_SLOT = """
    WITH found AS (
        SELECT slot.id, walk.step
        FROM (
            SELECT generate_series(%(cursor)s::bigint, %(last_step)s) AS step
            UNION ALL (
                SELECT %(cursor)s + (ordinal + %(shift)s::bigint) * %(inverse)s %% %(size)s AS step
                FROM annotation_assignment WHERE campaign_id = %(campaign)s AND answered_at IS NULL
                ORDER BY step
            )
        ) walk,
        LATERAL (
            SELECT id FROM annotation_assignment slot
            WHERE campaign_id = %(campaign)s
                AND ordinal = ((walk.step * %(stride)s + %(offset)s) %% %(size)s)::integer
                AND kind = 'data' AND answered_at IS NULL
                AND (holder_id IS NULL OR leased_until < %(now)s)
                AND NOT EXISTS (
                    SELECT FROM annotation_assignment own
                    WHERE own.item_id = slot.item_id AND own.holder_id = %(member)s
                    OFFSET 0  -- one probe for each slot, not a hash of all the person's answers
                )
            LIMIT 1 FOR UPDATE SKIP LOCKED
        ) slot
        LIMIT 1
    )
    UPDATE annotation_assignment slot
    SET holder_id = %(member)s, turn = %(turn)s, leased_until = %(until)s
    FROM found WHERE slot.id = found.id
    RETURNING slot.id, found.step
"""


@transaction.atomic
def next_assignment(*, user: User, campaign_name: str, ahead: bool = False) -> int | None:
    """The id of the assignment that this person is on or, `ahead`, of the one after it."""
    member = _locked_annotator(user, campaign_name)
    if member.campaign.state == CampaignState.CLOSED:
        return None
    if member.campaign.state != CampaignState.OPEN:
        paused = member.campaign.state == CampaignState.PAUSED
        raise Refused(
            _("This campaign is paused.") if paused else _("This campaign is not open yet.")
        )

    locks.refuse_if_locked_for_long(member.campaign_id)
    held = _renewed_leases(member)
    while len(held) <= ahead:
        taken = _take(member)
        if taken is None:
            return None
        held.append(taken)
    return held[ahead]


def release_leases(members: QuerySet[Member]) -> None:
    members.update(trained=False)  # people before slots, as `next_assignment` locks them
    held = Assignment.objects.unanswered().filter(holder__in=members)
    held.exclude(kind=AssignmentKind.DATA).delete()
    held.update(holder=None, turn=None, leased_until=None)


def _locked_annotator(user: User, campaign_name: str) -> Member:
    """The lock makes one person's two tabs take turns."""
    members = Member.objects.select_related("campaign").select_for_update(no_key=True, of=["self"])
    try:
        return members.get(user=user, campaign__name=campaign_name, annotates=True)
    except Member.DoesNotExist:
        campaign = access_to(user, campaign_name, Right.ANNOTATE).campaign  # says what is wrong
        return members.get(user=user, campaign=campaign)


def _renewed_leases(member: Member) -> list[int]:
    held = Assignment.objects.unanswered().filter(holder=member)
    leases = sorted(held.select_for_update().values_list("turn", "pk", "leased_until"))
    now = timezone.now()
    if any(until is None or until < now + LEASE / 2 for _turn, _pk, until in leases):
        held.update(leased_until=now + LEASE)
    return [pk for _turn, pk, _until in leases]


def _take(member: Member) -> int | None:
    taken = _take_training(member) or _take_hidden_check(member) or _lease_slot(member)
    if taken:
        member.taken += 1
    member.save(update_fields=["taken", "cursor", "trained"])
    return taken


def _take_training(member: Member) -> int | None:
    if member.trained:
        return None
    # Its right answer is shown afterwards.
    item = not_asked_elsewhere(_unseen_items(member, Purpose.TRAINING), member).first()
    member.trained = item is None
    return _assign(member, item, AssignmentKind.TRAINING)


def _take_hidden_check(member: Member) -> int | None:
    campaign = member.campaign
    roll = random.Random(f"check {campaign.seed} {member.number} {member.taken}")
    if roll.randrange(100) < campaign.gold_percent:
        unseen = list(_of_the_word_at_hand(member, _unseen_items(member, Purpose.GOLD)))
        if unseen:
            return _assign(member, roll.choice(unseen), AssignmentKind.GOLD)
    if roll.randrange(100) < campaign.repeat_percent and member.taken > TURNS_BEFORE_REPEAT:
        by_word = campaign.task.goes_word_by_word
        earliest = max(member.taken - TURNS_ON_A_WORD, 0) if by_word else 0
        turn = roll.randrange(earliest, member.taken - TURNS_BEFORE_REPEAT)
        return _assign(member, _repeatable_item(member, turn), AssignmentKind.REPEAT)
    return None


def _unseen_items(member: Member, purpose: Purpose) -> QuerySet[Item]:
    """Those whose right answer can no longer be given are left out."""
    campaign = member.campaign
    unseen = campaign.items.filter(purpose=purpose).exclude(assignments__holder=member)
    return unseen.exclude(expected__in=campaign.task.label_changes(campaign).abandoned)


def _repeatable_item(member: Member, turn: int) -> Item | None:
    """The item that they answered at that turn, unless it is unfit for a repeat."""
    answer = member.assignments.independent().filter(turn=turn).select_related("item").first()
    if answer is None or answer.item.is_frozen:  # a discussion may have changed their mind
        return None
    if answer.item.assignments.filter(holder=member, kind=AssignmentKind.REPEAT).exists():
        return None
    return _of_the_word_at_hand(member, Item.objects.filter(pk=answer.item_id)).first()


def _of_the_word_at_hand(member: Member, items: QuerySet[Item]) -> QuerySet[Item]:
    """Where work goes word by word, a check of another word would give itself away."""
    task = member.campaign.task
    if not task.goes_word_by_word:
        return items
    latest = member.assignments.filter(kind=AssignmentKind.DATA).order_by("-turn")
    word_at_hand = latest.values(f"item__{task.word_field}")[:1]
    return items.filter(**{f"{task.word_field}__in": word_at_hand})


def _assign(member: Member, item: Item | None, kind: AssignmentKind) -> int | None:
    """Give a training item or hidden check. It is an extra assignment, and uses up no slot."""
    if item is None:
        return None
    return member.assignments.create(
        campaign=member.campaign,
        item=item,
        ordinal=item.ordinal,
        kind=kind,
        turn=member.taken,
        leased_until=timezone.now() + LEASE,
    ).pk


def _lease_slot(member: Member) -> int | None:
    campaign, now = member.campaign, timezone.now()
    order = personal_order(
        seed=campaign.seed,
        person=member.number,
        size=campaign.size,
        in_runs=campaign.task.goes_word_by_word,
    )
    with connection.cursor() as cursor:
        cursor.execute(
            _LEASE_NEXT_SLOT,
            {
                **order._asdict(),
                "campaign": campaign.pk,
                "size": campaign.size,
                "member": member.pk,
                "cursor": member.cursor,
                "last_step": member.cursor + min(campaign.size, STEPS_WALKED) - 1,
                # An ordinal is (ordinal + shift) * inverse steps from the cursor, modulo the size.
                "shift": -(member.cursor * order.stride + order.offset) % campaign.size,
                "inverse": pow(order.stride, -1, campaign.size),
                "turn": member.taken,
                "now": now,
                "until": now + LEASE,
            },
        )
        found = cursor.fetchone()
    if found is None:
        return None
    slot_id, step = found
    member.cursor = (step + 1) % campaign.size
    return int(slot_id)
