import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from django.db import transaction

from annotation.campaigns.models import Assignment, Campaign, Criterion, Purpose
from annotation.campaigns.services.answers import record_answer
from annotation.campaigns.services.assignments import next_assignment
from annotation.campaigns.services.campaigns import configure
from annotation.campaigns.services.items import set_purpose
from annotation.core.formats.labels import DIFFERENT, SAME
from annotation.core.pairs.recipe import Recipe
from annotation.pairs.services.drawing import launch_generation
from huwic_base.accounts.models import Role, User
from huwic_base.accounts.services import add_user
from huwic_base.jobs import foreground
from huwic_base.jobs.models import Job
from huwic_base.uploads import Files
from induction.core.corpus.collocates import NOUN, VERB
from induction.core.review.edits.decisions import AcceptPassing
from induction.corpus.models import Corpus
from induction.corpus.services import add_corpus
from induction.review.models import Inventory
from induction.review.services.adjectives import edit_adjective
from induction.review.services.inventories import create_inventory
from induction.runs.models import Run
from induction.runs.services.launching import launch_run

NAME = "demo"
CORPUS_FILES = sorted((Path(__file__).parent / "corpus").glob("*.conllu"))
MORE_USES = Path(__file__).parent / "more-uses.conllu"
"""Other meanings of the adjectives that are left to review, which become their unsorted classes."""
# So small a corpus trains no vectors, and needs every word that it has.
PARAMETERS = {"min_adj_freq": 3, "min_context_freq": 1, "neighbours": 2, "min_noun_freq": 1}
MIN_ADJ_FREQ = 6
"""Keeps the rare adjectives of `MORE_USES` out of the cliques."""
LEFT_TO_REVIEW = ("éles", "nehéz", "könnyű", "mély")
NOUNS_AND_VERBS = Path(__file__).parent / "nouns-and-verbs.conllu"
CLASS_PARAMETERS = {"min_confidence": 0.001}
"""A hundred sentences give little confidence."""

PEOPLE = {
    "linguist": (Role.LINGUIST, "reviews senses"),
    "annotator1": (Role.ANNOTATOR, "labels pairs"),
    "annotator2": (Role.ANNOTATOR, "labels the same pairs, blind"),
    "adjudicator": (Role.ANNOTATOR, "settles disagreements"),
}
SCRIPTS = ("script1", "script2")
SLIP_RATE = 0.08


def demo_exists() -> bool:
    return User.objects.filter(username=SCRIPTS[0]).exists()  # people are never deleted


@transaction.atomic
def build_demo() -> list[tuple[User, str, str]]:
    """Gives each new person, their password and a description of their duty."""
    logins = [(*add_user(name=name, role=role), duty) for name, (role, duty) in PEOPLE.items()]
    _linguist, *annotators, adjudicator = (user for user, _password, _duty in logins)
    _induce_a_noun_and_a_verb()
    inventory = _induce_and_review()

    fresh = _draw_pairs(NAME, inventory, seed=1)
    _add_training(fresh)
    _open(fresh, annotators, adjudicator)

    scripted = _draw_pairs(f"{NAME}-scripted", inventory, seed=2)
    scripts = [User.objects.create(username=name, role=Role.ANNOTATOR) for name in SCRIPTS]
    _open(scripted, scripts, adjudicator)
    for script in scripts:
        _answer_by_script(scripted, script)
    return logins


def _run_job(start: Callable[[], Job]) -> None:
    foreground.run(foreground.enqueue_for_command(start))


def _add_corpus(name: str, *paths: Path) -> Corpus:
    _run_job(
        lambda: add_corpus(
            name=name,
            files=Files(paths),
            licence="MIT",
            citation="Model-written and model-tagged for this demo. No evidence about Hungarian.",
            user=None,
        )
    )
    return Corpus.objects.named(name)


def _induce_a_noun_and_a_verb() -> None:
    corpus = _add_corpus(f"{NAME}-nouns-verbs", NOUNS_AND_VERBS)
    launch = partial(launch_run, corpus=corpus, parameters=CLASS_PARAMETERS, user=None)
    for name, pos in {f"{NAME}-nouns": NOUN, f"{NAME}-verbs": VERB}.items():
        _run_job(partial(launch, name=name, pos=pos))
        create_inventory(name=name, run=Run.objects.named(name))


def _induce_and_review() -> Inventory:
    corpus = _add_corpus(NAME, *CORPUS_FILES, MORE_USES)
    parameters = PARAMETERS | {"min_adj_freq": MIN_ADJ_FREQ}
    _run_job(
        lambda: launch_run(
            name=NAME, corpus=corpus, method="sparse", parameters=parameters, user=None
        )
    )
    inventory = create_inventory(name=NAME, run=Run.objects.named(NAME))
    for adjective in inventory.adjectives.exclude(lemma__in=LEFT_TO_REVIEW):
        edit_adjective(adjective=adjective, edit=AcceptPassing(), user=None)
    return inventory


def _draw_pairs(name: str, inventory: Inventory, *, seed: int) -> Campaign:
    # The corpus is small, and some of it must be left for the user's own draws.
    corpora, recipe = list(inventory.corpora.all()), Recipe(seed=seed, reuse_sentences=True)
    _run_job(
        lambda: launch_generation(
            name=name, inventories=[inventory], corpora=corpora, recipe=recipe, user=None
        )
    )
    return Campaign.objects.named(name)


def _add_training(campaign: Campaign) -> None:
    explanations = {
        SAME: "The same near-synonyms fit both sentences: {senses}.",
        DIFFERENT: "Each sentence takes near-synonyms of its own: {senses}.",
    }
    for label, explanation in explanations.items():
        item = campaign.items.filter(presupposed=label)[0]
        text = explanation.format(senses=item.distinction)
        set_purpose(item, purpose=Purpose.TRAINING, expected=label, explanation=text)


def _open(campaign: Campaign, annotators: list[User], adjudicator: User) -> None:
    configure(
        campaign,
        state="open",
        criterion=Criterion.DICTIONARY,
        annotators=annotators,
        adjudicators=[adjudicator],
    )


def _answer_by_script(campaign: Campaign, script: User) -> None:
    """Copy the presupposed labels with a few slips, so that there is something to adjudicate."""
    chance = random.Random(script.username)
    while assignment_id := next_assignment(user=script, campaign_name=campaign.name):
        label, note = Assignment.objects.get(pk=assignment_id).item.presupposed, ""
        if chance.random() < SLIP_RATE:
            label, note = SAME if label == DIFFERENT else DIFFERENT, "A scripted slip."
        record_answer(user=script, assignment_id=assignment_id, label=label, note=note)
