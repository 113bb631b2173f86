"""Each role's first page: what is waiting, and the next step."""

from dataclasses import dataclass, replace

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from annotation.campaigns.models import Campaign, State
from annotation.campaigns.selectors.access import standing_in
from annotation.campaigns.selectors.progress import Progress
from annotation.overview.selectors import Waiting, waiting_for
from annotation.overview.steps import Step, next_step
from annotation.pairs.selectors.overturned import overturned_distinctions
from annotation.releases.models import Release
from huwic_base.accounts.access import SignedInRequest
from huwic_base.accounts.models import User
from huwic_base.jobs.selectors import active_jobs
from induction.corpus.models import Corpus
from induction.review.models import Inventory
from induction.review.selectors.inventories import inventories
from induction.runs.models import Run

CAMPAIGNS_FOLLOWED = 5


@dataclass
class Card:
    campaign: Campaign
    waiting: Waiting | None = None
    step: Step | None = None


@require_GET
def home(request: SignedInRequest) -> HttpResponse:
    user = request.user
    context: dict[str, object] = {"cards": _cards(user)}
    if user.is_linguist:
        counted = list(inventories())
        context.update(
            inventories=[inventory for inventory in counted if inventory.waiting],  # type: ignore[attr-defined]
            overturned=overturned_distinctions(user),
            jobs=active_jobs(user),
        )
        if user.is_admin:
            context["steps"] = _with_the_next_marked(_steps_to_a_dataset(counted))
    return render(request, "home.html", context)


def _cards(user: User) -> list[Card]:
    """A person's own campaigns and then, for linguists and admins, the latest that are unclosed."""
    cards = {
        waiting.standing.campaign: Card(waiting.standing.campaign, waiting)
        for waiting in waiting_for(user)
    }
    if user.is_linguist:
        unclosed = Campaign.objects.exclude(state=State.CLOSED).order_by("-created_at")
        for campaign in unclosed[:CAMPAIGNS_FOLLOWED]:
            if step := next_step(standing_in(user, campaign), Progress(campaign)):
                if not step.url:
                    step = replace(step, action=_("Overview"), url=campaign.get_absolute_url())
                cards.setdefault(campaign, Card(campaign)).step = step
    return list(cards.values())


def _with_the_next_marked(steps: list[Step]) -> list[Step]:
    """The next step follows the last that is done, since imports skip the earlier ones."""
    place = max((number for number, step in enumerate(steps, 1) if step.done), default=0)
    return [replace(step, is_next=number == place) for number, step in enumerate(steps)]


def _steps_to_a_dataset(counted: list[Inventory]) -> list[Step]:
    """A step has an address once what it needs is there."""
    has_corpus, has_run = Corpus.objects.exists(), Run.objects.exists()
    inventory = _inventory_step(counted, has_run=has_run)
    latest = Campaign.objects.order_by("-created_at")
    opened = latest.exclude(state=State.DRAFT).first()
    campaign = opened or latest.first()
    return [
        Step(
            _("Corpus"),
            _("Tagged text of your own, or NYTK-NerKor at one click. Word vectors are optional."),
            _("Add a corpus"),
            reverse("corpus-create"),
            done=has_corpus,
        ),
        Step(
            _("Run"),
            _("Finds candidate senses: near-synonyms, and the nouns specific to them."),
            _("Launch a run"),
            reverse("run-create") if has_corpus else "",
            done=has_run,
        ),
        inventory,
        Step(
            _("Pairs"),
            _("Good sentences for the accepted senses, paired with a presupposed label."),
            _("Generate pairs"),
            reverse("campaign-create") if inventory.done else "",
            done=campaign is not None,
        ),
        _annotation_step(campaign),
        Step(
            _("Release"),
            _("A frozen dataset, with its splits and a datasheet."),
            _("Make a release"),
            reverse("campaign-releases", args=[opened.name]) if opened else "",
            done=Release.objects.exists(),
        ),
    ]


def _inventory_step(counted: list[Inventory], *, has_run: bool) -> Step:
    """Pairs need reviewed senses, so merely having an inventory is not enough."""
    reviewed = any(inventory.polysemous for inventory in counted)  # type: ignore[attr-defined]
    if counted and not reviewed:
        action, url = _("Review"), counted[0].get_absolute_url()
    else:
        action, url = _("Make an inventory"), reverse("inventory-create") if has_run else ""
    explanation = _("Linguists accept, reshape or reject the candidates.")
    return Step(_("Inventory"), explanation, action, url, done=reviewed)


def _annotation_step(campaign: Campaign | None) -> Step:
    title = _("Annotation")
    explanation = _("Two people label each pair, blind; a third settles their disagreements.")
    if campaign is None:
        return Step(title, explanation)
    done = campaign.state == State.CLOSED or Release.objects.exists()
    return Step(title, explanation, _("Go to the campaign"), campaign.get_absolute_url(), done)
