"""This app's part of the `huwic` command."""

import typer

from induction.commands import corpora, inventories, runs, vectors

app = typer.Typer()
app.add_typer(corpora.app, name="corpus")
app.add_typer(vectors.app, name="vectors")
app.add_typer(runs.app)
app.add_typer(inventories.app, name="inventory")
