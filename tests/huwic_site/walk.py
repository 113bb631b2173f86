"""The main job, through the pages alone, as each role does it."""

import json
import re
import zipfile

from playwright.sync_api import expect

from huwic_site.demo.project import CORPUS_FILES
from tests.fixtures.browser import AnnotatingPage

ADJECTIVES, ITEMS_EACH = 3, 3
KEYS = {True: "1", False: "2"}


def is_same(sentences):
    """A stand-in for judgment that needs only what is on the screen."""
    return len("".join(sentences)) % 2 == 0


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def follow(page, name):
    click(page, name, "link")


def go_home(page):
    page.locator(".brand").click()


class Walk:
    def __init__(self, open_page, address, **browser_options):
        self.address, self.pages = address, {}
        self.open_page = lambda: open_page(f"{address}/", **browser_options)

    def sign_in(self, name, password):
        page = self.pages[name] = self.open_page()
        page.goto("./")
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill(password)
        click(page, "Sign in")
        expect(page.get_by_role("heading", name="Your work")).to_be_visible()
        return page

    def whole(self, admin_password):
        self.admin = self.sign_in("admin", admin_password)
        self.add_people()
        self.add_corpus()
        self.train_vectors()
        self.induce()
        self.review()
        self.generate_and_open()
        items = ADJECTIVES * ITEMS_EACH
        agreed = self.annotate("anna", items, dissents=0)
        assert self.annotate("bela", items, dissents=2) == agreed
        self.check_agreement(items, disputes=2)
        self.adjudicate(disputes=2)
        self.release(items)

    def add_people(self):
        roles = {"lina": "Linguist", "anna": "Annotator", "bela": "Annotator", "cili": "Annotator"}
        for name, role in roles.items():
            follow(self.admin, "People")
            self.admin.get_by_label("Name").fill(name)
            self.admin.get_by_label("Role").select_option(label=role)
            click(self.admin, "Add")
            self.sign_in(name, self.admin.locator(".secret").inner_text())

    def add_corpus(self):
        page = self.admin
        go_home(page)
        follow(page, "Add a corpus")
        page.get_by_label("Files").set_input_files(CORPUS_FILES)
        click(page, "Preview")
        page.get_by_label("Name").fill("próza")
        click(page, "Import")
        expect(page.get_by_role("heading", name="próza", exact=True)).to_be_visible()

    def train_vectors(self):
        page = self.admin
        page.goto("new/training/")
        page.get_by_label("Name").fill("tiny")
        page.get_by_label("The word forms of a corpus").select_option(label="próza")
        click(page, "Train")
        expect(page.get_by_role("heading", name="tiny", exact=True)).to_be_visible()

    def induce(self):
        page = self.admin
        go_home(page)
        follow(page, "Launch a run")
        page.get_by_label("Name").fill("first")
        page.get_by_label("Sparse").check()
        page.get_by_label("Neighbours").fill("2")
        click(page, "Start")
        follow(page, "Make an inventory")
        page.get_by_label("Name").fill("senses")
        click(page, "Make the inventory")
        expect(page.get_by_role("link", name="éles", exact=True)).to_be_visible()

    def review(self):
        page = self.pages["lina"]
        go_home(page)
        follow(page, "Review")
        inventory = re.sub(r"(/inventories/senses/).*", r"\1", page.url)

        def open_adjective(lemma):
            page.goto(inventory)
            follow(page, lemma)
            page.wait_for_load_state("networkidle")

        for lemma, evidence in (("éles", "3.a"), ("nehéz", "dolog"), ("drága", "költséges")):
            open_adjective(lemma)
            expect(page.get_by_text(evidence).first).to_be_visible()
            page.keyboard.press("Shift+F")
            expect(page.get_by_text("Polysemous", exact=True)).to_be_visible()

        open_adjective("hideg")
        page.keyboard.press("Shift+X")
        page.get_by_label("A near-synonym of one sense").fill("jeges")
        page.get_by_label("A noun of another").fill("tekintet")
        page.get_by_label("Source:").fill("my own reading")
        click(page, "Record")
        expect(page.get_by_text("my own reading").first).to_be_visible()

    def generate_and_open(self):
        page = self.admin
        go_home(page)
        follow(page, "Generate pairs")
        page.get_by_label("Name of the campaign").fill("pilot")
        page.get_by_label("Items per adjective").fill(str(ITEMS_EACH))
        click(page, "Generate")
        follow(page, "People and settings")
        for group, name in (
            ("Annotators", "anna"),
            ("Annotators", "bela"),
            ("Adjudicators", "cili"),
        ):
            page.get_by_role("group", name=group).get_by_label(name).check()
        click(page, "Save and open")
        expect(page.get_by_text("The campaign is open.")).to_be_visible()

    def annotate(self, name, items, *, dissents):
        """Gives the pairs that were shown."""
        annotating, shown = AnnotatingPage(self.pages[name], "pilot"), set()
        for number in range(items):
            sentences = annotating.page.locator("#usages p").all_inner_texts()
            shown.add(tuple(sentences))
            annotating.answer(KEYS[is_same(sentences) != (number < dissents)])
        expect(annotating.page.get_by_text("Nothing is left for you")).to_be_visible()
        return shown

    def check_agreement(self, items, *, disputes):
        self.admin.reload()
        overview = self.admin.locator("main")
        expect(overview).to_contain_text(f"{2 * items} of {2 * items}")
        expect(overview).to_contain_text(f"{1 - disputes / items:.1%}")
        expect(overview).to_contain_text("kappa")

    def adjudicate(self, *, disputes):
        page = self.pages["cili"]
        go_home(page)
        follow(page, "Adjudicate")
        page.get_by_role("link", name="Start deciding").click()
        for left in range(disputes, 0, -1):
            expect(page.get_by_text(re.compile(f"^{left} items? waiting"))).to_be_visible()
            page.wait_for_load_state()
            page.wait_for_timeout(350)  # a press that comes sooner is taken for a bounce
            page.keyboard.press(KEYS[is_same(page.locator(".item .usages p").all_inner_texts())])
        expect(page.get_by_text("That was the last item")).to_be_visible()

    def release(self, items):
        page = self.admin
        follow(page, "Releases")
        page.get_by_text("More settings").click()
        page.get_by_label("Balance").uncheck()
        click(page, "Release")
        superglue = self.download("SuperGLUE WiC", "train.jsonl", "val.jsonl", "test.jsonl")
        full = self.download("JSON Lines", "items.jsonl")

        assert len(superglue) == len(full) == items
        for row in superglue + full:
            assert row["label"] == is_same([row["sentence1"], row["sentence2"]])
            for side in "12":
                marked = row[f"sentence{side}"][row[f"start{side}"] : row[f"end{side}"]]
                assert marked.lower() == row["word"]
        assert [row["resolution"] for row in full].count("adjudicated") == 2
        assert "anna" not in json.dumps([row["answers"] for row in full])

    def download(self, title, *names):
        with self.admin.expect_download() as download:
            follow(self.admin, f"Download {title}")
        with zipfile.ZipFile(download.value.path()) as archive:
            files = {name.rpartition("/")[2]: archive.read(name) for name in archive.namelist()}
        return [json.loads(line) for name in names for line in files[name].splitlines()]
