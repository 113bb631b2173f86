"""Where the data, the downloaded servers and the secret key are kept."""

import os
import pwd
import secrets
from pathlib import Path

import platformdirs

from huwic_base.errors import Refused


def running_as_root() -> bool:
    return os.geteuid() == 0


def data_folder() -> Path:
    default = platformdirs.site_data_dir if running_as_root() else platformdirs.user_data_dir
    return Path(os.environ.get("HUWIC_HOME") or default("huwic")).expanduser().absolute()


def cache_folder() -> Path:
    default = platformdirs.site_cache_dir if running_as_root() else platformdirs.user_cache_dir
    return Path(os.environ.get("HUWIC_CACHE") or default("huwic")).expanduser().absolute()


def secret_key_file() -> Path:
    return data_folder() / "private" / "secret-key"


def prepare_data_folder() -> None:
    """Make what is missing. The folder itself may be open to others; nothing in it is."""
    home = data_folder()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    _check_owner(home)
    for area in ("private", "store", "work", "import"):
        (home / area).mkdir(mode=0o700, exist_ok=True)
    if not secret_key_file().exists():
        _create_secret_key(secret_key_file())


def _check_owner(home: Path) -> None:
    """Root may write anywhere, but the owner could not use what it wrote."""
    private = home / "private"
    if not private.exists() or (owner := private.stat().st_uid) == os.geteuid():
        return
    if running_as_root() or not os.access(private, os.W_OK):
        name = _user_name(owner)
        raise Refused(
            f"The data in {home} belongs to the user {name}. Run huwic as that user, or take the "
            f"folder over for good with `chown -R {_user_name(os.geteuid())}`."
        )


def _user_name(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


def _create_secret_key(file: Path) -> None:
    draft = file.with_suffix(f".{os.getpid()}")
    draft.touch(mode=0o600)
    try:
        draft.write_text(secrets.token_urlsafe(50))
        os.link(draft, file)
    except FileExistsError:
        pass  # another first start was quicker, and its key is in use
    finally:
        draft.unlink()
