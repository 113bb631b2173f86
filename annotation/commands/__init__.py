"""This app's part of the `huwic` command."""

import typer

from annotation.commands import agreement, campaigns, pairs, releases, samples

app = typer.Typer()
app.add_typer(pairs.app, name="pairs")
app.add_typer(samples.app, name="sample")
app.add_typer(campaigns.app, name="campaign")
app.command()(agreement.agreement)
app.command()(releases.export)
app.command()(releases.score)
app.command()(samples.baseline)
