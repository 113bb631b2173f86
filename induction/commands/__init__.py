"""This app's part of the `huwic` command."""

import typer

app = typer.Typer()
