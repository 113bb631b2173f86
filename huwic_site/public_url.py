"""HUWIC_PUBLIC_URL: the one setting that a proxy, TLS or a sub-path needs."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}


class PublicUrl(NamedTuple):
    scheme: str
    host: str
    """Includes the port, unless that is the default."""
    prefix: str
    """The sub-path, such as "/wic", or ""."""

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}{self.prefix}/"


def parse_public_url(text: str) -> PublicUrl | None:
    if not text:
        return None
    url = urlsplit(text.strip())
    if (
        url.scheme not in DEFAULT_PORTS
        or not url.hostname
        or not re.fullmatch(r"[\w/.~-]*", url.path, re.ASCII)
    ):
        raise ImproperlyConfigured(
            f"HUWIC_PUBLIC_URL is “{text}”, but must be like https://example.org/wic/."
        )
    host = url.netloc.lower().removesuffix(f":{DEFAULT_PORTS[url.scheme]}")
    return PublicUrl(url.scheme, host, url.path.rstrip("/"))


def served_at(url: PublicUrl, application: WSGIApplication) -> WSGIApplication:
    """Treat each request as made to this address, whatever host and scheme the proxy passes on."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if f"{path}/".startswith(f"{url.prefix}/"):  # unless the proxy has cut it off
            environ["PATH_INFO"] = path.removeprefix(url.prefix)
        environ.update({"wsgi.url_scheme": url.scheme, "HTTP_HOST": url.host})
        return application(environ, start_response)

    return serve
