"""Finding one page of every kind that links lead to."""

from urllib.parse import unquote, urljoin, urlsplit

import lxml.html
from django.urls import resolve


def crawl(page, address):
    """Each route's name and an address of it, for whoever is signed in on the page.

    Every link must work, and stay under the address.
    """

    def route_of(url):
        return resolve(unquote(urlsplit(url).path.removeprefix(urlsplit(address).path))).url_name

    waiting, seen, found = [f"{address}/"], {"home"}, {}
    while waiting:
        reply = page.request.get(url := waiting.pop(0))
        assert reply.ok, f"{url}: {reply.status}"
        if not reply.headers["content-type"].startswith("text/html"):
            continue
        found[route_of(reply.url)] = reply.url
        for target in lxml.html.fromstring(reply.text()).xpath("//a[not(@download)]/@href"):
            if "//127.0.0.1" in (link := urljoin(reply.url, target)):
                assert link.startswith(f"{address}/"), f"{url} links to {link}"
                if route_of(link) not in seen:
                    seen.add(route_of(link))
                    waiting.append(link)
    return found
