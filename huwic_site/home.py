"""Each role's first page: what is waiting, and the next step."""

from dataclasses import dataclass

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from annotation.models import Campaign, Release, State
from annotation.selectors.overturned import overturned_distinctions
from annotation.selectors.waiting import waiting_for
from huwic_base.accounts.access import SignedInRequest
from huwic_base.jobs.selectors import active_jobs
from induction.models import Corpus, Inventory, Run
from induction.selectors.inventories import inventories


@dataclass(frozen=True)
class Stage:
    title: str
    explanation: str
    done: bool
    action: str
    url: str


@require_GET
def home(request: SignedInRequest) -> HttpResponse:
    user = request.user
    context: dict[str, object] = {"campaigns": waiting_for(user)}
    if user.is_linguist:
        context.update(
            inventories=inventories().filter(Q(waiting__gt=0)),
            overturned=overturned_distinctions(user),
            jobs=active_jobs(user),
        )
    if user.is_admin:
        stages = _stages()
        context.update(stages=stages, next=next((each for each in stages if not each.done), None))
    return render(request, "home.html", context)


def _stages() -> list[Stage]:
    draft = Campaign.objects.filter(state=State.DRAFT).order_by("-created_at").first()
    opened = Campaign.objects.exclude(state=State.DRAFT).order_by("-created_at").first()

    def page_of(campaign: Campaign | None, route: str) -> str:
        return reverse(route, args=[campaign.name]) if campaign else reverse("campaign-list")

    return [
        Stage(
            _("Corpus"),
            _("Tagged text of your own, or NYTK-NerKor at one click. Word vectors are optional."),
            Corpus.objects.exists(),
            _("Add a corpus"),
            reverse("corpus-create"),
        ),
        Stage(
            _("Run"),
            _("Finds candidate senses: near-synonyms, and the nouns specific to them."),
            Run.objects.exists(),
            _("Launch a run"),
            reverse("run-create"),
        ),
        Stage(
            _("Inventory"),
            _("Linguists accept, reshape or reject the candidates."),
            Inventory.objects.exists(),
            _("Make an inventory"),
            reverse("inventory-create"),
        ),
        Stage(
            _("Pairs"),
            _("Good sentences for the accepted senses, paired with a presupposed label."),
            bool(draft or opened),
            _("Generate pairs"),
            reverse("campaign-create"),
        ),
        Stage(
            _("Annotation"),
            _("Two people label each pair, blind; a third settles their disagreements."),
            bool(opened),
            _("Open a campaign"),
            page_of(draft, "campaign-settings"),
        ),
        Stage(
            _("Release"),
            _("A frozen dataset, with its splits and a datasheet."),
            Release.objects.exists(),
            _("Make a release"),
            page_of(opened, "campaign-releases"),
        ),
    ]
