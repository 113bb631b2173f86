"""Installs the servers' programs from conda-forge, once for all data folders."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from huwic_base.errors import HuwicError
from huwic_site.folders import cache_folder
from huwic_site.servers.locks import locked

POSTGRESQL_VERSION = 17
PACKAGES = [f"postgresql {POSTGRESQL_VERSION}.*", "redis-server >=7"]


def programs_folder() -> Path:
    """The folder that holds `postgres` and `redis-server`, filled on first use."""
    return installed(f"servers-{POSTGRESQL_VERSION}", PACKAGES)


def client_programs_folder(version: int) -> Path:
    """The folder of a `pg_dump` and `pg_restore` for this major version. They serve older ones."""
    if version <= POSTGRESQL_VERSION:
        return programs_folder()
    return installed(f"postgresql-{version}", [f"postgresql {version}.*"])


def installed(name: str, packages: list[str]) -> Path:
    prefix = cache_folder() / name
    complete = prefix / ".complete"
    if not complete.exists():
        umask = os.umask(0o022)  # under root, another user runs these programs
        try:
            prefix.parent.mkdir(parents=True, exist_ok=True)
            with locked(prefix.with_suffix(".lock")):
                if not complete.exists():
                    _install(prefix, packages)
                    complete.touch()
        finally:
            os.umask(umask)
    return prefix / "bin"


def _install(prefix: Path, packages: list[str]) -> None:
    import asyncio

    import rattler

    async def download(cache: Path) -> None:
        records = await rattler.solve(
            ["conda-forge"],
            packages,
            gateway=rattler.Gateway(cache_dir=cache / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)

    names = " and ".join(package.split()[0] for package in packages)
    print(f"Installing {names} into {prefix} ...", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=prefix.parent) as cache:
        try:
            asyncio.run(download(Path(cache)))
        except Exception as error:  # rattler's errors share no base class
            raise HuwicError(
                f"{names} could not be installed from conda-forge: {error}\n"
                "Check the network. With your own servers in DATABASE_URL and REDIS_URL, only "
                "backups, restores and upgrades need it."
            ) from error
