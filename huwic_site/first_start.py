"""What `huwic up` adds to a new database, and what it says about signing in."""

import typer

from huwic_base.accounts import services as accounts
from huwic_base.accounts.models import Role, User


def first_start(*, demo: bool) -> None:
    if not User.objects.filter(role=Role.ADMIN, is_active=True).exists():
        _user, password = accounts.add_user(name="admin", role=Role.ADMIN)
        typer.echo(f"Sign in as admin with the password {password}")
