"""`huwic campaign ...`"""

from typing import Annotated, Any

import typer

from huwic_base.console import AsJson, report, run_job
from huwic_base.options import given

app = typer.Typer()
campaign_commands = typer.Typer(help="Open, pause and close campaigns.", no_args_is_help=True)
app.add_typer(campaign_commands, name="campaign")

Names = Annotated[list[str] | None, typer.Option(help="A user's name; repeat it for each.")]


@campaign_commands.command("open")
def open_campaign(
    campaign: str,
    annotator: Names = None,
    adjudicator: Names = None,
    overlap: Annotated[int | None, typer.Option(help="Answers for each item; 2 at first.")] = None,
    overlap_percent: Annotated[
        int | None, typer.Option(help="Of the items that get the overlap; the rest get one answer.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Open or resume a campaign. People who are named replace those whom it had."""
    from huwic_base.accounts.models import User

    changes = given(
        annotators=list(map(User.objects.named, annotator)) if annotator else None,
        adjudicators=list(map(User.objects.named, adjudicator)) if adjudicator else None,
        overlap=overlap,
        overlap_percent=overlap_percent,
    )
    _change(campaign, as_json, state="open", **changes)


@campaign_commands.command()
def pause(campaign: str, as_json: AsJson = False) -> None:
    """Stop handing out items, until the campaign is opened again."""
    _change(campaign, as_json, state="paused")


@campaign_commands.command()
def close(campaign: str, as_json: AsJson = False) -> None:
    """End the annotation for good. Adjudication and releases go on."""
    _change(campaign, as_json, state="closed")


@campaign_commands.command()
def status(campaign: str, as_json: AsJson = False) -> None:
    """Show how far a campaign has come."""
    from annotation.campaigns.models import Campaign
    from annotation.campaigns.selectors.progress import CampaignProgress, warnings_about

    found = Campaign.objects.named(campaign)
    for warning in warnings_about(found):
        typer.echo(f"Warning: {warning}", err=True)
    progress = CampaignProgress(found)
    figures = {
        "state": found.state,
        "items": progress.items,
        "answers_wanted": progress.wanted,
        "answers_given": progress.answered,
        "resolutions": dict(progress.resolutions),
    }
    report(figures, as_json=as_json)


def _change(name: str, as_json: bool, **changes: Any) -> None:
    from annotation.campaigns.models import Campaign
    from annotation.campaigns.services.launching import launch_change

    run_job(lambda: launch_change(Campaign.objects.named(name), user=None, **changes))
    status(name, as_json)
