"""This app's part of the `huwic` command."""

import typer

from annotation.commands import agreement, campaigns

app = typer.Typer()
app.add_typer(campaigns.app, name="campaign")
app.command()(agreement.agreement)
