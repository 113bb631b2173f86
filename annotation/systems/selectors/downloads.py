"""Results and predictions, as pages and the API hand them out."""

from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from annotation.systems.models import System
from annotation.systems.selectors.results import ReleaseResults
from annotation.systems.selectors.systems import predictions_file
from huwic_base.errors import NotFound
from huwic_base.web.images import svg_response


def results_download(
    request: HttpRequest, results: ReleaseResults, suffix: str
) -> HttpResponseBase:
    match suffix:
        case "md":
            return _text_download(f"{results.file_stem}.md", results.markdown())
        case "tex":
            return _text_download(f"{results.file_stem}.tex", results.latex())
        case "svg":
            return svg_response(request, results.plot(), results.file_stem)
    raise NotFound(_("The results come as md, tex and svg."))


def predictions_download(system: System) -> FileResponse:
    return _text_download(*predictions_file(system))


def _text_download(name: str, text: str) -> FileResponse:
    kind = "text/plain; charset=utf-8"
    return FileResponse(
        BytesIO(text.encode()), as_attachment=True, filename=name, content_type=kind
    )
