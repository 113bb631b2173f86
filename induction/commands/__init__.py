"""This app's part of the `huwic` command."""

import typer

from induction.commands import corpora

app = typer.Typer()
app.add_typer(corpora.app, name="corpus")
