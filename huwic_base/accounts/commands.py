"""`huwic user ...`"""

from enum import StrEnum
from typing import Annotated

import typer

from huwic_base.console import AsJson, report, report_rows

app = typer.Typer()
user_commands = typer.Typer(
    help="Add people, and give them passwords and tokens.", no_args_is_help=True
)
app.add_typer(user_commands, name="user")


class RoleName(StrEnum):
    ADMIN = "admin"
    LINGUIST = "linguist"
    ANNOTATOR = "annotator"


@user_commands.command()
def add(
    name: str,
    role: Annotated[RoleName, typer.Option(case_sensitive=False)],
    as_json: AsJson = False,
) -> None:
    """Add a person, and print a random first password."""
    from huwic_base.accounts import services

    user, password = services.add_user(name=name, role=role.value)
    report({"name": user.username, "role": role.value, "password": password}, as_json=as_json)


@user_commands.command()
def password(name: str, as_json: AsJson = False) -> None:
    """Replace a forgotten password with a random one, and revoke the person's tokens."""
    from huwic_base.accounts import services
    from huwic_base.accounts.models import User

    new = services.reset_password(User.objects.named(name))
    report({"password": new}, as_json=as_json, text=new)


@user_commands.command()
def token(name: str, as_json: AsJson = False) -> None:
    """Print a new API token. It cannot be shown again."""
    from huwic_base.accounts import services
    from huwic_base.accounts.models import User

    secret = services.issue_token(User.objects.named(name))
    report({"token": secret}, as_json=as_json, text=secret)


@user_commands.command()
def tokens(name: str, as_json: AsJson = False) -> None:
    """List a person's API tokens. A hint is the first characters of one."""
    from huwic_base.accounts.api import TokenSerializer
    from huwic_base.accounts.models import User

    rows = [TokenSerializer(each).data for each in User.objects.named(name).tokens.all()]
    report_rows("tokens", rows, as_json=as_json)


@user_commands.command()
def revoke(name: str, token_id: Annotated[int, typer.Argument(metavar="ID")]) -> None:
    """Revoke one of a person's API tokens, by the id that `huwic user tokens` lists."""
    from huwic_base.accounts import services
    from huwic_base.accounts.models import User

    services.revoke_token(User.objects.named(name), token_id)
