"""`huwic describe` and `huwic export`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from huwic_base.console import AsJson, report, run_job
from huwic_base.options import given

app = typer.Typer()


@app.command()
def describe(
    campaign: str,
    title: str | None = None,
    author: Annotated[
        list[str] | None, typer.Option(help="“Family, Given”, or a group; repeat it for each.")
    ] = None,
    licence: Annotated[str | None, typer.Option(help="Such as “CC BY-SA 4.0”.")] = None,
    citation: Annotated[str | None, typer.Option(help="As text or BibTeX.")] = None,
    intended_use: str | None = None,
    period: Annotated[str | None, typer.Option(help="When the texts were written.")] = None,
    annotators: Annotated[str | None, typer.Option(help="Their background.")] = None,
    year: Annotated[str | None, typer.Option(help="Of publication.")] = None,
    url: str | None = None,
    contact: str | None = None,
    as_json: AsJson = False,
) -> None:
    """Show or change what later releases tell of a dataset. An empty value clears a field."""
    from msgspec.structs import asdict

    from annotation.campaigns.models import Campaign
    from annotation.releases.selectors.descriptions import description_of
    from annotation.releases.services.descriptions import describe_dataset

    found = Campaign.objects.named(campaign)
    changes = given(
        title=title,
        authors=author or None,
        licence=licence,
        citation=citation,
        intended_use=intended_use,
        period=period,
        annotators=annotators,
        year=year,
        url=url,
        contact=contact,
    )
    describe_dataset(found, **changes)
    description = description_of(found)
    fields = asdict(description) | {"missing": description.missing}
    report(
        fields if as_json else fields | {"authors": "; ".join(description.authors)}, as_json=as_json
    )


@app.command()
def export(
    campaign: str,
    folder: Path,
    format_name: Annotated[
        str,
        typer.Option(
            "--format", help="superglue, jsonl, wic, mclwic, hulu, durel, xlsx or senseval."
        ),
    ],
    with_campaigns: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="CAMPAIGN", help="Join its items. May be repeated."),
    ] = None,
    presupposed: Annotated[
        bool,
        typer.Option("--presupposed", help="Let it stand in for a missing final label."),
    ] = False,
    balance: Annotated[bool, typer.Option(help="As many of one label as of the other.")] = True,
    split: Annotated[
        str | None,
        typer.Option(
            help="Train/dev/test, or “test”.",
            show_default="70/15/15; a lexical sample keeps the splits that it has",
        ),
    ] = None,
    per_adjective: Annotated[
        int | None, typer.Option(help="0 for no limit.", show_default="5")
    ] = None,
    max_shortcut: Annotated[
        float | None,
        typer.Option(
            metavar="PERCENT",
            help="Leave out items until no shortcut does better. 100 keeps them.",
            show_default="58; 100 for imported pairs",
        ),
    ] = None,
    withhold_test: Annotated[
        bool | None, typer.Option(help="Its labels.", show_default="as the last release did")
    ] = None,
    hard_only: Annotated[
        bool, typer.Option("--hard-only", help="Match the labels on collocate similarity.")
    ] = False,
    resplit: Annotated[
        bool, typer.Option("--resplit", help="Disregard earlier releases' items and splits.")
    ] = False,
    with_notes: Annotated[
        bool, typer.Option("--with-notes", help="Include the annotators' notes.")
    ] = False,
    vectors: Annotated[str | None, typer.Option(help="For the collocates' similarity.")] = None,
    seed: int | None = None,
    release: Annotated[
        int | None, typer.Option(help="Write this earlier release, and make no new one.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Release the items that have a final label, and write them with their datasheet."""
    from annotation.campaigns.models import Campaign
    from annotation.core.releases.options import parse_split
    from annotation.releases.selectors.releases import check_format, package_of, release_of
    from annotation.releases.services import releases as services
    from annotation.releases.services.exports import check_destination, copy_package
    from huwic_base.errors import BadInput
    from induction.vectors.models import Vectors

    source = Campaign.objects.named(campaign)
    name = check_format(source, format_name)
    check_destination(folder)
    choices: dict[str, Any] = {
        "with_campaigns": [Campaign.objects.named(each) for each in with_campaigns or ()] or None,
        "presupposed": presupposed or None,
        "balance": None if balance else False,
        "split": None if split is None else parse_split(split),
        "per_adjective": per_adjective,
        "max_shortcut": max_shortcut,
        "withhold_test": withhold_test,
        "hard_only": hard_only or None,
        "resplit": resplit or None,
        "with_notes": with_notes or None,
        "vectors": None if vectors is None else Vectors.objects.named(vectors),
        "seed": seed,
    }
    if release is None:
        result = run_job(
            lambda: services.launch_release(source, formats=[name], user=None, **choices)
        )
    elif any(choice is not None for choice in choices.values()):
        raise BadInput("A release is frozen: with --release, only its format can be chosen.")
    else:
        result = run_job(
            lambda: services.launch_package(release_of(source, release), name, user=None)
        )
    written = release_of(source, result["version"])
    copy_package(package_of(written, name), folder)
    for line in written.remarks:
        typer.echo(line, err=True)
    report(written.summary, as_json=as_json)  # The job's result has lost the order of its keys.
