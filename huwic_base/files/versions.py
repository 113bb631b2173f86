"""The version that every stored format has."""

from pathlib import Path

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _


def check_version(file: Path | str, found: int, readable: int) -> None:
    """Raises `BadFile` if the version `found` in a file or folder is past the latest `readable`."""
    if found > readable:
        raise BadFile(str(file), _("a newer version of HuWiC Workbench wrote this. Upgrade."))
