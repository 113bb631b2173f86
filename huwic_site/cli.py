"""The `huwic` command. Nothing heavy is imported until a subcommand runs."""

import functools
import shlex
import signal
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from huwic_base.errors import HuwicError
from huwic_base.features import import_each
from huwic_site import __version__
from huwic_site.commands import backup, serving
from huwic_site.features import FEATURES
from huwic_site.tuning import tune_process

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"huwic {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """HuWiC Workbench: from a tagged corpus to an adjudicated Word-in-Context dataset."""


def _in_workbench(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        from django.apps import apps

        from huwic_site.launcher import workbench

        if apps.ready:  # called from a program that has set Django up itself
            command(**arguments)
            return
        with workbench():
            from huwic_base.accounts import audit
            from huwic_base.jobs import upkeep
            from huwic_base.races import explained

            # Workers do this too, but there may be none, and the last command may have been killed.
            upkeep.recover_silent_parts()
            upkeep.delete_leftovers()
            try:
                command(**arguments)
            except Exception as error:
                raise explained(error) from error.__cause__
            audit.record("command", shlex.join(["huwic", *sys.argv[1:]]))

    return run


def _needing_workbench(group: typer.Typer) -> typer.Typer:
    """Make each command start the servers and Django once its arguments have been parsed."""
    for command in group.registered_commands:
        if command.callback:
            command.callback = _in_workbench(command.callback)
    for subgroup in group.registered_groups:
        if subgroup.typer_instance:
            _needing_workbench(subgroup.typer_instance)
    return group


app.command()(serving.up)
app.command()(serving.web)
app.command()(serving.worker)
app.command()(serving.health)
for commands in (backup, *import_each("commands", FEATURES)):
    app.add_typer(_needing_workbench(commands.app))


def main() -> None:
    tune_process()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, signal.default_int_handler)  # so that the servers are stopped
    try:
        app()
    except HuwicError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        sys.exit(f"Error: {cause}")
