"""Pages as a person meets them: in Chromium, from the click to the loaded result."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Page

from benchmarks.timing import PATIENCE_SECONDS, Timing, summary, time_server

# The form's page is gone, and so is the progress of any job that it started.
_ARRIVED = """() => !window.isLeft && document.readyState === "complete"
    && !(location.pathname.startsWith("/jobs/") && document.querySelector("progress"))"""
_LOADING_TIME = "performance.getEntriesByType('navigation')[0].loadEventStart"
_DOWNLOAD = "href => Object.assign(document.createElement('a'), {href, download: ''}).click()"
_KEY_TO_CHANGE = """selector => {
    const state = () => JSON.stringify(document.querySelector(selector)?.dataset);
    const before = state();
    window.reaction = null;
    window.watcher?.disconnect();
    addEventListener("keydown", key => {
        window.watcher = new MutationObserver(() => {
            if (state() !== before) window.reaction ??= {took: performance.now() - key.timeStamp};
        });
        window.watcher.observe(document, {subtree: true, childList: true, attributes: true});
    }, {once: true, capture: true});
}"""
_PATIENCE_MILLISECONDS = 1000 * PATIENCE_SECONDS
_READING_MILLISECONDS = 300
"""A press that comes sooner is taken for a bounce."""


class Browser:
    def __init__(self, server: psutil.Process, page: Page, user: str, password: str) -> None:
        self._server, self._page = server, page
        self.time_form("sign-in/", username=user, password=password)

    @property
    def address(self) -> str:
        """The path of the page that is open."""
        return urlsplit(self._page.url).path.removeprefix("/")

    def time_form(self, path: str, button: str = "", /, **fields: object) -> Timing:
        """Fill in the fields, by their names, and press the form's main button."""
        self._open(path)
        self._wait_until_arrived()  # A large preview is a job of its own.
        self._fill(fields)
        form = f"form:has([name='{next(iter(fields))}'])" if fields else "form[method=post]"
        chosen = self._page.locator(button or f"main {form} button.primary").first
        self._page.evaluate("window.isLeft = true")

        def submit() -> None:
            chosen.evaluate("button => setTimeout(() => button.click())")
            self._wait_until_arrived()

        timing = time_server(self._server, submit)
        if errors := self._page.locator(":is(.notice.error, .errorlist):visible").all_inner_texts():
            raise RuntimeError(f"{path}: {errors}")
        self.rest()
        return timing

    def time_reading(self, paths: Iterable[str]) -> Timing:
        """Until the load event, by the browser's own clock."""

        def seconds(path: str) -> float:
            self._open(path)
            return float(self._page.evaluate(_LOADING_TIME)) / 1000

        return summary(map(seconds, paths))

    def time_download(self, path: str) -> Timing:
        """Its result is the file."""

        def download() -> Path:
            with self._page.expect_download(timeout=_PATIENCE_MILLISECONDS) as started:
                self._page.evaluate(_DOWNLOAD, f"/{path}")
            return started.value.path()

        self._open("account/")
        return time_server(self._server, download)

    def time_keys(self, path: str, keys: Iterable[str], selector: str) -> list[float]:
        """From each press until the element shows something else. Of "a 1", only 1 is timed."""
        self._open(path)
        self._page.locator(selector).wait_for()
        times = []
        for *choosing, key in map(str.split, keys):
            for each in choosing:
                self._page.keyboard.press(each)
            self._page.wait_for_timeout(_READING_MILLISECONDS)
            self._page.evaluate(_KEY_TO_CHANGE, selector)
            self._page.keyboard.press(key)
            times.append(
                self._page.wait_for_function("window.reaction", polling=50).json_value()["took"]
                / 1000
            )
        return times

    def rest(self) -> None:
        """Let the page finish its own requests, which would slow whatever is timed next."""
        self._page.wait_for_load_state("networkidle")

    def _open(self, path: str) -> None:
        response = self._page.goto(path)
        if not (response and response.ok):
            raise RuntimeError(f"{path}: {response and response.status}")

    def _wait_until_arrived(self) -> None:
        self._page.wait_for_function(_ARRIVED, polling=20, timeout=_PATIENCE_MILLISECONDS)

    def _fill(self, fields: dict[str, object]) -> None:
        self._page.evaluate("document.querySelectorAll('form details').forEach(d => d.open = true)")
        for name, value in fields.items():
            field = self._page.locator(f"main [name='{name}']")
            match value, field.first.evaluate("field => field.type"):
                case Path() as file, _:
                    field.set_input_files(file)
                case bool(is_on), _:
                    field.set_checked(is_on)
                case list(values), _:
                    for box in field.all():
                        names = box.evaluate("box => [box.value, box.labels[0].innerText.trim()]")
                        box.set_checked(any(name in values for name in names))
                case _, "select-one":
                    field.select_option(str(value))
                case _:
                    field.fill(str(value))
