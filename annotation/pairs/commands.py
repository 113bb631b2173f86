"""`huwic pairs ...` and `huwic sample pairs`"""

from pathlib import Path
from typing import Annotated

import typer

from annotation.senses.commands import sample_commands
from huwic_base.console import AsJson, report, run_job
from huwic_base.options import given

app = typer.Typer()
pairs_commands = typer.Typer(help="Make campaigns of sentence pairs.", no_args_is_help=True)
app.add_typer(pairs_commands, name="pairs")

_REPEATED = "May be repeated."
_ReuseSentences = Annotated[
    bool, typer.Option("--reuse-sentences", help="Also take sentences that other campaigns have.")
]


@pairs_commands.command()
def generate(
    campaign: str,
    inventory: Annotated[list[str], typer.Option(help=f"Of any part of speech. {_REPEATED}")],
    corpus: Annotated[list[str], typer.Option(help=_REPEATED)],
    per_adjective: Annotated[int | None, typer.Option(show_default="10")] = None,
    different_percent: Annotated[int | None, typer.Option(show_default="67")] = None,
    difficulty: Annotated[
        str, typer.Option(help="hard, or any, which pays no heed to how alike collocates are.")
    ] = "hard",
    seed: int = 0,
    min_score: Annotated[float | None, typer.Option(help="Of a sentence, from 0 to 1.")] = None,
    weight: Annotated[list[str] | None, typer.Option(help=f"spelling=0.5. {_REPEATED}")] = None,
    only: Annotated[list[str] | None, typer.Option(help=f"A source to use. {_REPEATED}")] = None,
    exclude: Annotated[list[str] | None, typer.Option(help=f"One to avoid. {_REPEATED}")] = None,
    quota: Annotated[
        list[str] | None, typer.Option(help=f"novels=40 for at most 40%. {_REPEATED}")
    ] = None,
    reuse_sentences: _ReuseSentences = False,
    as_json: AsJson = False,
) -> None:
    """Draw a draft campaign from the accepted senses of inventories."""
    from annotation.core.pairs.recipe import Recipe, parse_quotas, parse_weights
    from annotation.pairs.services.drawing import launch_generation
    from induction.corpus.models import Corpus
    from induction.review.models import Inventory

    recipe = Recipe(
        difficulty=difficulty,
        seed=seed,
        reuse_sentences=reuse_sentences,
        weights=parse_weights(weight or ()),
        only=tuple(only or ()),
        exclude=tuple(exclude or ()),
        quotas=parse_quotas(quota or ()),
        **given(
            per_adjective=per_adjective, different_percent=different_percent, min_score=min_score
        ),
    )
    figures = run_job(
        lambda: launch_generation(
            name=campaign,
            inventories=[Inventory.objects.named(name) for name in inventory],
            corpora=[Corpus.objects.named(name) for name in corpus],
            recipe=recipe,
            user=None,
        )
    )
    keys = ("items", "same", "different", "adjectives", "by_pos")
    report({key: figures[key] for key in keys if key in figures}, as_json=as_json)


@pairs_commands.command("import")
def import_(
    campaign: str,
    file: Annotated[
        Path,
        typer.Argument(
            help="WiC, SuperGLUE, MCL-WiC, XL-WiC, AM2iCo, TempoWiC, WiC-ITA, HuLU, DURel or a "
            "table."
        ),
    ],
    gold: Annotated[Path | None, typer.Option(help="The labels, if they are apart.")] = None,
    language: str = "hu",
    licence: str = "",
    citation: str = "",
    as_json: AsJson = False,
) -> None:
    """Make a draft campaign of a file's pairs. Its labels become presupposed labels."""
    from annotation.pairs.services.imports import launch_import

    figures = run_job(
        lambda: launch_import(
            name=campaign,
            file=file,
            gold=gold,
            language=language,
            licence=licence,
            citation=citation,
            user=None,
        )
    )
    report(figures, as_json=as_json)


@pairs_commands.command()
def top_up(
    campaign: str,
    label: Annotated[str | None, typer.Option(show_default="the one that is short")] = None,
    per_adjective: Annotated[int | None, typer.Option(show_default="3")] = None,
    decoys: Annotated[
        int | None, typer.Option(help="Of the other label, per word.", show_default="1")
    ] = None,
    reuse_sentences: _ReuseSentences = False,
    as_json: AsJson = False,
) -> None:
    """Add items of the label that final answers left short."""
    from annotation.campaigns.models import Campaign
    from annotation.core.pairs.recipe import TopUp
    from annotation.pairs.services.drawing import launch_top_up

    wanted = TopUp(
        **given(label=label, per_adjective=per_adjective, decoys=decoys),
        reuse_sentences=reuse_sentences,
    )
    figures = run_job(lambda: launch_top_up(Campaign.objects.named(campaign), wanted, user=None))
    report(figures, as_json=as_json)


@pairs_commands.command()
def drop_ruled_out(campaign: str, as_json: AsJson = False) -> None:
    """Drop the items of a draft that the inventory's review has ruled out since the draw."""
    from annotation.campaigns.models import Campaign
    from annotation.pairs.services.drafts import drop_ruled_out_items

    report({"dropped": drop_ruled_out_items(Campaign.objects.named(campaign))}, as_json=as_json)


@pairs_commands.command()
def ceiling(
    campaign: str,
    of: Annotated[str, typer.Option(help="The campaign that was released.")],
    release: Annotated[int | None, typer.Option(show_default="the latest")] = None,
    size: Annotated[int | None, typer.Option(show_default="100")] = None,
    split: str = "test",
    seed: int = 0,
    as_json: AsJson = False,
) -> None:
    """Make a draft campaign of a sample of a release, to measure the human ceiling."""
    from annotation.campaigns.models import Campaign
    from annotation.pairs.services.ceilings import make_ceiling_campaign
    from annotation.releases.selectors.releases import release_of

    released = release_of(Campaign.objects.named(of), release)
    made = make_ceiling_campaign(
        released, name=campaign, split=split, seed=seed, **given(size=size)
    )
    report({"items": made.size}, as_json=as_json)


@sample_commands.command("pairs")
def pairs_from_sample(
    campaign: str,
    name: Annotated[str, typer.Argument(help="Of the new campaign of pairs.")],
    per_word: int = 20,
    coarse: Annotated[bool, typer.Option("--coarse", help="Compare coarse senses.")] = False,
    verify: Annotated[
        bool, typer.Option("--verify", help="Leave the labels presupposed, for annotators.")
    ] = False,
    seed: int = 0,
    as_json: AsJson = False,
) -> None:
    """Turn tagged usages into Word-in-Context pairs."""
    from annotation.pairs.services.from_samples import launch_pairs
    from annotation.senses.selectors.samples import sample_named

    source = sample_named(campaign)
    pairing = {"per_word": per_word, "coarse": coarse, "verify": verify, "seed": seed}
    report(run_job(lambda: launch_pairs(source, name=name, user=None, **pairing)), as_json=as_json)
