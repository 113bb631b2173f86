"""Copying a release into a folder of the user's."""

import filecmp
import os
import shutil
from pathlib import Path

from django.utils.translation import gettext as _

from annotation.releases.models import Package
from huwic_base.errors import BadInput


def check_destination(folder: Path) -> None:
    """Before any work, so that a mistyped folder makes no release."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise BadInput(_("{folder} is not a folder that can be written.").format(folder=nearest))


def copy_package(package: Package, folder: Path) -> None:
    """Each file appears whole or not at all."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in package.checksums:
        partial = folder / f".{name}.partial"
        shutil.copyfile(package.path / name, partial)
        partial.replace(folder / name)
    _remove_superseded(package, folder)


def _remove_superseded(package: Package, folder: Path) -> None:
    """Another release's gold file would give withheld labels away, or pass for this one's.

    Only files that are still exactly as they were exported go.
    """
    others = Package.objects.filter(
        release__campaign=package.release.campaign, format=package.format
    )
    for other in others:
        for name in other.checksums.keys() - package.checksums.keys():
            if (folder / name).is_file() and filecmp.cmp(other.path / name, folder / name, False):
                (folder / name).unlink()
