"""The commands that run the application, whole or in parts."""

import os
import socket
from contextlib import suppress
from typing import Annotated

import typer

from huwic_base.console import AsJson, report
from huwic_base.jobs.queues import Queue
from huwic_site.folders import data_folder
from huwic_site.processes.supervisor import children, listen, supervise

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]


def up(
    demo: Annotated[
        bool, typer.Option("--demo", help="Add a small model-written project.")
    ] = False,
    host: Host = "127.0.0.1",
    port: Port = 8000,
) -> None:
    """Start the whole application. Ctrl-C stops it."""
    _serve(host, port, queues=list(Queue), demo=demo)


def web(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Run the web server alone, where workers are started separately."""
    _serve(host, port, queues=[], demo=False)


def _serve(host: str, port: int, *, queues: list[Queue], demo: bool) -> None:
    from huwic_site.launcher import workbench

    names = _names_of(host)
    os.environ["HUWIC_ALLOWED_HOSTS"] = ",".join([*names, os.getenv("HUWIC_ALLOWED_HOSTS", "")])
    with suppress(KeyboardInterrupt), listen(host, port) as listener:
        addresses = " and ".join(f"http://{name}:{listener.getsockname()[1]}/" for name in names)
        with workbench() as restart_servers, children(queues=queues, listener=listener) as running:
            from django.conf import settings

            from huwic_site.first_start import first_start
            from huwic_site.processes.readiness import wait_until_ready

            first_start(demo=demo)
            if queues:
                wait_until_ready(listener, running)
            typer.echo(f"HuWiC Workbench is running at {settings.PUBLIC_URL or addresses}")
            typer.echo(f"Its data is in {data_folder()}. Ctrl-C stops it.")
            supervise(running, restart_servers)


def health(as_json: AsJson = False) -> None:
    """Say whether database, broker, workers and disk are ready. Fails if one is not."""
    from huwic_site.launcher import workbench

    with workbench(migrate=False):
        from huwic_site.health import health_checks

        checks = health_checks()
    report(checks, as_json=as_json)
    raise typer.Exit(0 if all(checks.values()) else 1)


def worker(
    queue: Annotated[list[Queue] | None, typer.Option(help="Default: both queues.")] = None,
) -> None:
    """Run further workers, here or on any machine that shares the servers and data folder."""
    from huwic_site.launcher import workbench

    with (
        suppress(KeyboardInterrupt),
        workbench() as restart_servers,
        children(queues=queue or list(Queue), listener=None) as running,
    ):
        supervise(running, restart_servers)


def _names_of(host: str) -> list[str]:
    """What people type to reach a server that listens on this address.

    >>> _names_of("0.0.0.0")[0], _names_of("::1")
    ('localhost', ['[::1]'])

    A container's own name means nothing outside it, so `localhost` comes before the machine's.
    """
    if host in ("0.0.0.0", "::"):
        return ["localhost", socket.gethostname().lower()]
    return [f"[{host}]" if ":" in host else host]
