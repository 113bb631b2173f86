from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header


def svg_response(request: HttpRequest, svg: bytes, name: str) -> HttpResponse:
    """A plot for an <img>, or with `?download` a file called `name`.svg."""
    response = HttpResponse(svg, content_type="image/svg+xml; charset=utf-8")
    disposition = content_disposition_header("download" in request.GET, f"{name}.svg")
    response["Content-Disposition"] = disposition or "inline"
    # A plot needs its inline styles, but may run and load nothing.
    response["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    return response
