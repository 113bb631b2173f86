"""Which spaCy pipelines are installed, and how to install others. spaCy is not imported."""

import shlex
import shutil
import sys
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _

_HUSPACY_WHEEL = "https://huggingface.co/huspacy/{name}/resolve/main/{name}-3.8.1-py3-none-any.whl"
_HUSPACY = ("hu_core_news_md", "hu_core_news_lg")


def installed_pipelines() -> list[str]:
    """The names of the installed pipeline packages."""
    return sorted(entry_points(group="spacy_models").names)


def require_pipeline(name: str, *, or_folder: bool = False) -> None:
    """Raises `BadInput`, with the command to run, unless spaCy and the pipeline are installed.

    Loading a pipeline runs its code, so `or_folder` is not for what came in a request.
    """
    installed = installed_pipelines()
    if name in installed or (or_folder and Path(name, "config.cfg").is_file()):
        if find_spec("spacy"):
            return
        message = _("Tagging needs spaCy. Install it with: {command}")
        raise BadInput(message.format(command=_installing("spacy>=3.8")), field="tagger")
    if name.isidentifier():
        message = _("The pipeline “{name}” is not installed. Install it with: {command}")
        message = message.format(name=name, command=install_command(name))
    else:
        message = _("“{name}” is not a spaCy pipeline that can be used here.").format(name=name)
    if installed:
        message = (
            _("Installed pipelines: {names}.").format(names=", ".join(installed)) + " " + message
        )
    raise BadInput(message, field="tagger")


def install_command(pipeline: str) -> str:
    """A shell command that installs a published pipeline, and spaCy, beside this program."""
    if pipeline in _HUSPACY:  # `spacy download` knows only spaCy's own.
        return _installing("spacy>=3.8", _HUSPACY_WHEEL.format(name=pipeline))
    download = shlex.join([sys.executable, "-m", "spacy", "download", pipeline])
    if find_spec("spacy") and find_spec("pip"):
        return download
    return f"{_installing('spacy>=3.8', 'pip')} && {download}"


def _installing(*requirements: str) -> str:
    if find_spec("pip"):
        return shlex.join([sys.executable, "-m", "pip", "install", *requirements])
    # An environment that uv made has no pip.
    uv = shutil.which("uv", path=Path(sys.executable).parent) or "uv"
    return shlex.join([uv, "pip", "install", "--python", sys.executable, *requirements])
