"""What `huwic up` adds to a new database, and what it says about signing in."""

import typer

from huwic_base.accounts import services as accounts
from huwic_base.accounts.models import Role, User


def first_start(*, demo: bool) -> None:
    """Print each password at once: it is not stored, so a later failure would lose it."""
    if User.objects.filter(role=Role.ADMIN).exists():
        typer.echo("If a password is lost, `huwic user password NAME` makes a new one.")
    else:
        admin, password = accounts.add_user(name="admin", role=Role.ADMIN)
        typer.echo("Sign in with a name and password below. They are shown only now.")
        _show_login(admin, password, "runs everything")
    if demo:
        _add_demo()


def _add_demo() -> None:
    from huwic_site.demo.project import build_demo, demo_exists

    if not demo_exists():
        for login in build_demo():
            _show_login(*login)
        typer.echo(
            "The demo's corpus is model-written, and the answers in “demo-scripted” are made up."
        )


def _show_login(user: User, password: str, description: str) -> None:
    typer.echo(f"  {user.username:<12} {password}   {description}")
