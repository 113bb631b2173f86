"""A release's files, as pages and the API hand them out."""

from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.http import FileResponse
from django.utils.translation import gettext as _

from annotation.releases.models import Package
from huwic_base.errors import NotFound

_CONTENT_TYPES = {
    ".json": "application/json; charset=utf-8",
    ".jsonl": "application/jsonl; charset=utf-8",
    ".md": "text/markdown; charset=utf-8",
    ".xml": "application/xml; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download_of(package: Package, name: str = "") -> FileResponse:
    """One file of the package or, without a name, all of them in a zip."""
    from annotation.core.releases.packaging import write_zip

    if not name:
        archive = TemporaryFile(dir=settings.WORK_FOLDER)  # noqa: SIM115 (the response closes it)
        write_zip(package.path, str(package), archive)
        archive.seek(0)
        return FileResponse(archive, as_attachment=True, filename=f"{package}.zip")
    if name not in package.checksums:
        raise NotFound(_("The release has no file “{name}”.").format(name=name))
    kind = _CONTENT_TYPES.get(Path(name).suffix, "text/plain; charset=utf-8")
    return FileResponse((package.path / name).open("rb"), as_attachment=True, content_type=kind)
