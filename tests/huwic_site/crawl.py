"""Visiting one page of every kind that links lead to."""

from urllib.parse import unquote, urlsplit

from django.urls import resolve


def crawl(page, address):
    """Yields each route's name while the browser is on it. Links must stay under the address."""
    root = urlsplit(address).path
    waiting, seen = [f"{address}/"], {"home"}
    while waiting:
        response = page.goto(url := waiting.pop(0))
        assert response.ok, f"{url}: {response.status}"
        yield resolve(unquote(urlsplit(page.url).path.removeprefix(root))).url_name

        links = page.eval_on_selector_all("a[href]:not([download])", "all => all.map(a => a.href)")
        for link in filter(lambda link: "//127.0.0.1" in str(link), links):
            assert link.startswith(f"{address}/"), f"{url} links to {link}"
            route = resolve(unquote(urlsplit(link).path.removeprefix(root))).url_name
            if route not in seen:
                seen.add(route)
                reply = page.request.get(link)
                assert reply.ok, f"{url} links to {link}: {reply.status}"
                if reply.headers["content-type"].startswith("text/html"):
                    waiting.append(link)
