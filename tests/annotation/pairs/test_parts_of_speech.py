"""Campaigns of nouns and verbs, from the draw to the score. The sentences are made up."""

import json
import random
from collections import Counter
from itertools import product, starmap

import pytest
from msgspec.structs import replace

from annotation.campaigns.models import Campaign, ItemUsage
from annotation.campaigns.services.campaigns import configure
from annotation.pairs.selectors.ruled_out import ruled_out_items
from annotation.pairs.selectors.sources import alternatives_to
from annotation.pairs.services.ceilings import make_ceiling_campaign
from annotation.pairs.services.drafts import swap_sentence
from huwic_base.jobs.models import Job
from induction.core.review.edits.decisions import Reject
from tests.fixtures.campaigns import answer_all, pair_draft
from tests.fixtures.inventories import edit
from tests.fixtures.pairs import conllu, released_rows

NOUNS = ["vár", "ház", "kert", "tál", "fal", "pad"]
VERBS = ["vár", "lát", "kér", "fest", "visz", "megnéz"]
ALL = ["--inventory", "adjectives", "--inventory", "nouns", "--inventory", "verbs"]
SETTINGS = [
    "--corpus",
    "text",
    "--difficulty",
    "any",
    "--per-adjective",
    2,
    "--different-percent",
    50,
]


@pytest.fixture
def inventories(add_corpus, inventory_of, tmp_path):
    """Each noun stands with each verb, so the nouns and the verbs want the same sentences."""
    rng = random.Random(0)

    def sentence(noun, verb, length):
        filler = " ".join(f"szó{rng.randrange(10**6)}" for _word in range(length))
        stem = verb.removeprefix("meg")
        predicate = f"{stem}ek/VERB/{stem}/VerbForm=Fin|Person=1 {'meg' * (stem != verb)}"
        return f"Ma szép/ADJ {noun}t/NOUN/{noun}/Case=Acc {predicate} {filler} ."

    def senses(words, relation, collocates):
        halves = [", ".join(relation + each for each in collocates[at::2]) for at in (0, 1)]
        return "".join(
            f"{w} : {w}, más{n}\n{half}\n" for w in words for n, half in enumerate(halves)
        )

    file = tmp_path / "text.conllu"
    file.write_text(conllu(*(starmap(sentence, product(NOUNS, VERBS, range(4, 8))))), "utf-8")
    add_corpus("text", file)
    texts = {
        "adjectives": senses(["szép"], "", NOUNS),
        "nouns": senses(NOUNS, "object_of:", VERBS),
        "verbs": senses(VERBS, "object:", NOUNS),
    }
    texts["more-verbs"] = texts["verbs"]
    return {name: inventory_of(text, name, accept=True) for name, text in texts.items()}


@pytest.fixture
def mixed(inventories, huwic):
    figures = huwic("pairs", "generate", "mixed", *ALL, *SETTINGS, "--json")
    assert figures["by_pos"] == {"ADJ": 2, "NOUN": 12, "VERB": 12}
    return Campaign.objects.named("mixed")


def assert_nothing_twice(campaign):
    usages = ItemUsage.objects.filter(item__campaign=campaign)
    for columns in (["item__lemma", "item__pos", "noun"], ["text"]):
        assert max(Counter(usages.values_list(*columns)).values()) == 1


def test_the_form_gives_each_inventory_s_part_of_speech(inventories, linguist, client_of):
    page = client_of(linguist).get("/new/campaign/").text
    assert "nouns (nouns)" in page


def test_a_draft_follows_each_word_s_own_inventory(mixed, inventories, huwic, linguist, client_of):
    assert list(mixed.yields.filter(lemma="vár").values_list("pos", "inventory")) == [
        ("NOUN", "nouns"),
        ("VERB", "verbs"),
    ]
    usage = mixed.items.filter(lemma="megnéz").first().usages.first()
    swap_sentence(usage, alternatives_to(usage).usages[0].key)
    assert huwic("pairs", "top-up", "mixed", "--label", "same", "--json")["items"]
    assert_nothing_twice(mixed)
    for usage in ItemUsage.objects.filter(item__lemma="megnéz"):
        assert (usage.target, usage.text[usage.preverb_start : usage.preverb_end]) == (
            "nézek",
            "meg",
        )
    page = client_of(linguist).get("/campaigns/mixed/items/?word=megnéz&pos=VERB").text
    assert "<mark>nézek</mark> <mark>meg</mark>" in page
    assert "(its object)" in page

    for sense in (1, 2):
        edit(inventories["verbs"].adjectives.get(lemma="vár"), Reject(sense, "not a sense"))
    verbs = mixed.items.filter(lemma="vár", pos="VERB").values_list("pk", flat=True)
    assert ruled_out_items(mixed) == dict.fromkeys(verbs, "word")
    inventories["nouns"].vague_nouns = ["lát"]
    inventories["nouns"].save()
    vague = mixed.items.filter(usages__noun="object_of:lát").values_list("pk", flat=True)
    assert set(ruled_out_items(mixed)) - set(verbs) == set(vague) != set()


def test_a_word_of_two_inventories_is_drawn_once(
    inventories, linguist, client_of, finish_job, huwic
):
    inventories["verbs"].adjectives.filter(lemma="lát").delete()
    body = {"name": "both", "corpora": ["text"], "difficulty": "any", "per_adjective": 1}
    client, address = client_of(linguist), "/api/v1/pairs/generate/"
    assert client.post(address, body, "json").status_code == 400
    reply = client.post(address, body | {"inventories": ["verbs", "more-verbs"]}, "json")
    finish_job(Job.objects.get(pk=reply.json()["id"]))
    huwic("pairs", "top-up", "both", "--label", "same", "--json")

    campaign = Campaign.objects.named("both")
    assert set(campaign.yields.values_list("lemma", "inventory")) == {
        (verb, "more-verbs" if verb == "lát" else "verbs") for verb in VERBS
    }
    assert_nothing_twice(campaign)


def test_the_reports_and_the_release_tell_the_parts_of_speech_apart(
    mixed, anna, bela, judge, admin, client_of, huwic, release, tmp_path
):
    configure(mixed, state="open", annotators=[anna, bela], adjudicators=[judge])
    assert all(word in mixed.current_guidelines() for word in ("könnyű", "kormány", "feltűnik"))
    answer_all(anna, mixed, lambda item: item.presupposed)
    answer_all(bela, mixed, lambda item: "same" if item.pos == "ADJ" else item.presupposed)
    agreement = huwic("agreement", "mixed", "--by-lemma", "--json")
    observed = {pos: part["observed"] for pos, part in agreement["by_pos"].items()}
    assert observed == {"ADJ": 0.5, "NOUN": 1, "VERB": 1}
    assert len(agreement["lemmas"]) == 13
    assert "By part of speech" in client_of(admin).get("/campaigns/mixed/agreement/").text

    released = release(mixed, "jsonl", "wic", split=(50, 0, 50))
    rows = released_rows(released)
    assert Counter((row["pos"], row["split"], row["label"]) for row in rows) == {
        (pos, split, label): 3
        for pos in ("NOUN", "VERB")
        for split in ("train", "test")
        for label in (True, False)
    }
    assert len({row["split"] for row in rows if row["word"] == "vár"}) == 1
    row = next(row for row in rows if row["word"] == "megnéz")
    assert row["sentence1"][row["start1"] : row["end1"]] == "nézek"
    assert (row["relation1"], row["noun1"], row["collocate1"] in NOUNS) == ("object", "", True)
    folder = released.packages.get(format="wic").path
    assert {
        line.split("\t")[1] for line in (folder / "test.data.txt").read_text().splitlines()
    } == {"N", "V"}
    readme = (folder / "README.md").read_text()
    assert "the offsets give the verb alone" in readme
    assert "| Baseline | Nouns | Verbs |" in readme
    assert "| Adjectives | 2 | 0.5" in readme
    assert "By part of speech" in client_of(admin).get(released.get_absolute_url()).text

    file = tmp_path / "predictions.json"
    guesses = [{"id": r["id"], "label": r["label"] == (r["pos"] == "NOUN")} for r in rows]
    file.write_text(json.dumps(guesses))
    scores = huwic("score", "mixed", file, "--json")["by_pos"]
    assert {pos: part["accuracy"] for pos, part in scores.items()} == {"NOUN": 1, "VERB": 0}

    ceiling = make_ceiling_campaign(released, name="ceiling", split=row["split"])
    assert ItemUsage.objects.filter(item__campaign=ceiling, preverb_end__gt=0).count() == 4
    huwic(
        "pairs",
        "import",
        "again",
        released.packages.get(format="jsonl").path / "items.jsonl",
        "--json",
    )
    again = ItemUsage.objects.filter(item__campaign__name="again", text=row["sentence1"]).get()
    assert (again.item.pos, again.noun) == ("VERB", f"object:{row['collocate1']}")


def test_the_case_is_a_shortcut_of_nouns_and_verbs(mixed, release):
    by_pos = release(mixed, presupposed=True, split=(0, 0, 100)).datasheet["by_pos"]
    covered = {pos: own["baselines"]["case"]["all"]["items"] for pos, own in by_pos.items()}
    assert covered == {"ADJ": 0, "NOUN": 12, "VERB": 12}


def test_a_shortcut_is_limited_in_each_part_of_speech(campaign_of, release):
    """One relation tells `same` for nouns and `different` for verbs, so in all it tells nothing."""
    rng, drafts = random.Random(0), []
    for number in range(2400):
        pos, is_same = ("NOUN", "VERB")[number % 2], number // 2 % 2 == 0
        draft = pair_draft(
            number,
            lemma=f"szó{number // 16}",
            pos=pos,
            final_label="same" if is_same else "different",
        )
        is_one = (is_same == (pos == "NOUN")) == (rng.random() < 0.75)
        nouns = "object:a", "object:b" if is_one else "subject:b"
        usages = (
            replace(usage, noun=noun) for usage, noun in zip(draft.usages, nouns, strict=True)
        )
        drafts.append(replace(draft, usages=tuple(usages)))
    campaign = campaign_of(drafts)

    def accuracies(**choices):
        parts = release(campaign, resplit=True, **choices).datasheet["by_pos"].values()
        return [part["baselines"]["relation"]["all"]["accuracy"] for part in parts]

    assert min(accuracies(max_shortcut=100)) > 0.65
    assert max(accuracies()) <= 0.58
