"""Each role's first page: what is waiting, and the next step."""

from dataclasses import dataclass, replace

from django.core.paginator import Page
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from annotation.campaigns.models import Campaign, CampaignState, Member
from annotation.campaigns.selectors.access import CampaignAccess, access_in
from annotation.campaigns.selectors.progress import CampaignProgress
from annotation.overview.selectors import Waiting, memberships_by_urgency, waiting_in
from annotation.overview.steps import next_step
from annotation.releases.models import Release
from huwic_base.accounts.access import SignedInRequest
from huwic_base.accounts.models import User
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.paging import page_of
from huwic_base.web.steps import NextStep
from induction.corpus.models import Corpus
from induction.review.models import Inventory
from induction.review.selectors.inventories import inventories
from induction.runs.models import Run

OWN_CAMPAIGNS_ON_A_PAGE = 10
CAMPAIGNS_FOLLOWED = 5


@dataclass
class Card:
    campaign: Campaign
    waiting: Waiting | None = None
    step: NextStep | None = None


@require_GET
def home(request: SignedInRequest) -> HttpResponse:
    user = request.user
    page = page_of(request, memberships_by_urgency(user), size=OWN_CAMPAIGNS_ON_A_PAGE)
    context: dict[str, object] = {"page": page, "cards": _cards(user, page)}
    if user.is_linguist:
        counted = list(inventories())
        context.update(
            inventories=[inventory for inventory in counted if inventory.waiting],  # type: ignore[attr-defined]
            jobs=active_jobs(user),
        )
        if user.is_admin:
            context["steps"] = _with_the_next_marked(_steps_to_a_dataset(counted))
    return render(request, "home.html", context)


def _cards(user: User, page: Page[Member]) -> list[Card]:
    """A person's own campaigns and then, for linguists and admins, the latest that are unclosed."""
    accesses = [CampaignAccess(user, member.campaign, member) for member in page]
    cards = {access.campaign: Card(access.campaign, waiting_in(access)) for access in accesses}
    if user.is_linguist and not page.has_previous():
        unclosed = Campaign.objects.exclude(state=CampaignState.CLOSED).order_by("-created_at")
        for campaign in unclosed[:CAMPAIGNS_FOLLOWED]:
            if step := next_step(access_in(user, campaign), CampaignProgress(campaign)):
                if not step.url:
                    step = replace(step, action=_("Overview"), url=campaign.get_absolute_url())
                cards.setdefault(campaign, Card(campaign)).step = step
    return list(cards.values())


def _with_the_next_marked(steps: list[NextStep]) -> list[NextStep]:
    """The next step follows the last that is done, since imports skip the earlier ones."""
    place = max((number for number, step in enumerate(steps, 1) if step.done), default=0)
    return [replace(step, is_next=number == place) for number, step in enumerate(steps)]


def _steps_to_a_dataset(counted: list[Inventory]) -> list[NextStep]:
    """A step has an address once what it needs is there."""
    has_corpus, has_run = Corpus.objects.exists(), Run.objects.exists()
    inventory = _inventory_step(counted, has_run=has_run)
    latest = Campaign.objects.order_by("-created_at")
    opened = latest.exclude(state=CampaignState.DRAFT).first()
    campaign = opened or latest.first()
    return [
        NextStep(
            _("Corpus"),
            _("Text of your own, or NYTK-NerKor at one click. Word vectors are optional."),
            _("Add a corpus"),
            reverse("corpus-create"),
            done=has_corpus,
        ),
        NextStep(
            _("Run"),
            _("Finds candidate senses: groups of a word’s collocates, with near-synonyms."),
            _("Launch a run"),
            reverse("run-create") if has_corpus else "",
            done=has_run,
        ),
        inventory,
        NextStep(
            _("Pairs"),
            _("Good sentences for the accepted senses, paired with a presupposed label."),
            _("Generate pairs"),
            reverse("campaign-create") if inventory.done else "",
            done=campaign is not None,
        ),
        _annotation_step(campaign),
        NextStep(
            _("Release"),
            _("A frozen dataset, with its splits and a datasheet."),
            _("Make a release"),
            reverse("campaign-releases", args=[opened.name]) if opened else "",
            done=Release.objects.exists(),
        ),
    ]


def _inventory_step(counted: list[Inventory], *, has_run: bool) -> NextStep:
    """Pairs need reviewed senses, so merely having an inventory is not enough."""
    reviewed = any(inventory.polysemous for inventory in counted)  # type: ignore[attr-defined]
    if counted and not reviewed:
        action, url = _("Review"), counted[0].get_absolute_url()
    else:
        action, url = _("Make an inventory"), reverse("inventory-create") if has_run else ""
    explanation = _("Linguists accept, reshape or reject the candidates.")
    return NextStep(_("Inventory"), explanation, action, url, done=reviewed)


def _annotation_step(campaign: Campaign | None) -> NextStep:
    title = _("Annotation")
    explanation = _("Two people label each pair, blind; a third settles their disagreements.")
    if campaign is None:
        return NextStep(title, explanation)
    done = campaign.state == CampaignState.CLOSED or Release.objects.exists()
    return NextStep(title, explanation, _("Go to the campaign"), campaign.get_absolute_url(), done)
