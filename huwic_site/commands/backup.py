"""`huwic backup` and `huwic restore`."""

from pathlib import Path
from typing import Annotated

import typer

from huwic_base.console import AsJson, report
from huwic_base.errors import Refused

app = typer.Typer()


@app.command()
def backup(file: Path, as_json: AsJson = False) -> None:
    """Write the database and all stored files into one file. People can go on working."""
    from huwic_site.backup.archive import write_backup

    write_backup(file)
    report({"file": str(file), "bytes": file.stat().st_size}, as_json=as_json)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    replace: Annotated[
        bool, typer.Option("--replace", help="Give up the data that is here.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Bring a backup back, with the application stopped."""
    from django.apps import apps

    from huwic_base.jobs.upkeep import fail_interrupted_jobs
    from huwic_site.backup.archive import restore_backup
    from huwic_site.upgrade import upgrade_database

    holding_work = ("accounts.User", "jobs.Job", "induction.Inventory", "annotation.Campaign")
    if not replace and any(apps.get_model(name).objects.exists() for name in holding_work):
        raise Refused("There is data here already. Pass --replace to give it up for the backup.")
    restore_backup(file)
    upgrade_database()
    fail_interrupted_jobs()
    report({"file": str(file)}, as_json=as_json, text=f"Restored {file}.")
