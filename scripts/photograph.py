"""Takes the manual's screenshots from a demo of its own, so that they show no real corpus."""

import io
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from scripts.chromium import installed_chromium

IMAGES = Path(__file__).parents[1] / "docs" / "images"


class Demo(NamedTuple):
    address: str
    passwords: dict[str, str]


@contextmanager
def running_demo() -> Iterator[Demo]:
    command = [Path(sys.executable).with_name("huwic"), "up", "--demo", "--port", "0"]
    with tempfile.TemporaryDirectory(prefix="huwic-") as home:
        # Never the developer's own servers or data.
        own = {"HUWIC_HOME": home, "HUWIC_PUBLIC_URL": "", "DATABASE_URL": "", "REDIS_URL": ""}
        environment = os.environ | own
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as up:
            try:
                said = "".join(takewhile(lambda line: "Ctrl-C" not in line, up.stdout))
                if not (address := re.search(r"running at (\S+)", said)):
                    sys.exit("The demo did not start.")
                yield Demo(address[1], dict(re.findall(r"^  (\S+) +(\S+)", said, re.MULTILINE)))
            finally:
                up.terminate()


def signed_in(
    browser: Browser, demo: Demo, name: str, *, size: tuple[int, int], hu: bool = False
) -> Page:
    viewport = {"width": size[0], "height": size[1]}
    page = browser.new_page(base_url=demo.address, viewport=viewport, locale="hu" if hu else "en")
    page.goto("")
    page.fill("[name=username]", name)
    page.fill("[name=password]", demo.passwords[name])
    page.press("[name=password]", "Enter")
    page.wait_for_url(demo.address)
    return page


def save(page: Page, name: str) -> None:
    page.wait_for_load_state("networkidle")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # A palette makes the file a third of the size.
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(IMAGES / name, optimize=True)


def photograph(browser: Browser, demo: Demo) -> None:
    page = signed_in(browser, demo, "linguist", size=(1366, 768))
    page.goto("inventories/demo/")
    page.get_by_role("link", name="éles", exact=True).click()
    page.wait_for_selector("#graph svg")
    for number, gloss in enumerate(("cutting", "heated"), start=1):
        page.keyboard.type(str(number))
        page.keyboard.press("Shift+G")
        page.keyboard.type(f"{gloss}\n")
        page.get_by_text(f"‘{gloss}’").first.wait_for()
    page.reload()  # without the newcomer's instructions
    page.wait_for_selector("#graph svg")
    page.keyboard.type("d+e")
    page.wait_for_selector('[data-sense="3"]')
    page.wait_for_selector("#concordance .phrase")
    save(page, "review.png")

    page = signed_in(browser, demo, "admin", size=(1020, 650))
    page.goto("campaigns/demo-scripted/agreement/")
    save(page, "agreement.png")

    for name, hu in (("annotating.png", False), ("annotating.hu.png", True)):
        page = signed_in(browser, demo, "annotator1", size=(1020, 650), hu=hu)
        page.goto("campaigns/demo/annotate/")
        page.wait_for_selector("#item")
        page.keyboard.press("g")  # closes the guidelines
        save(page, name)


if __name__ == "__main__":
    chromium = installed_chromium()
    with running_demo() as demo, sync_playwright() as playwright:
        photograph(playwright.chromium.launch(executable_path=chromium), demo)
