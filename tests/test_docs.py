"""The manual against the product: its links, commands, variables and Python examples."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import typer
from markdown_it import MarkdownIt
from markdown_it.token import Token

from huwic_site.cli import app

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(DOCS.rglob("*.md")), ROOT / "benchmarks/results.md"]
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
INVOCATION = re.compile(r"(?:^|\s|scripts/)huwic +([^#\n]*)")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@cache
def tokens_of(page: Path) -> list[Token]:
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def code_of(page: Path) -> list[str]:
    kinds = ("code_inline", "fence")
    return [token.content.replace("\\\n", "") for token in tokens_of(page) if token.type in kinds]


def links_of(page: Path) -> Iterator[tuple[Path, str]]:
    """The file and anchor of each relative link and image."""
    for token in tokens_of(page):
        if address := token.attrs.get("href") or token.attrs.get("src"):
            url = urlsplit(address)
            if not url.scheme:
                file = page.parent / unquote(url.path) if url.path else page
                yield file.resolve(), unquote(url.fragment)


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them from headings."""
    tokens = tokens_of(page)
    titles = (tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-") for title in titles}


@cache
def options_by_command() -> dict[tuple[str, ...], set[str]]:
    def walk(command, path):
        names = (name for each in command.params for name in (*each.opts, *each.secondary_opts))
        yield path, {"--help", *filter(OPTION.fullmatch, names)}
        for name, subcommand in getattr(command, "commands", {}).items():
            yield from walk(subcommand, (*path, name))

    return dict(walk(typer.main.get_command(app), ()))


def is_group(path: tuple[str, ...]) -> bool:
    return any(other[:-1] == path for other in options_by_command() if other)


def commands_in(page: Path) -> Iterator[tuple[tuple[str, ...], set[str]]]:
    for code in code_of(page):
        for arguments in INVOCATION.findall(code):
            path = ()
            for word in arguments.split():
                if is_group(path) and not word.startswith("-"):
                    path = (*path, word)
            yield path, set(OPTION.findall(arguments))


@each_page
def test_links_and_anchors_resolve(page):
    for file, anchor in links_of(page):
        assert file.exists()
        assert not anchor or anchor in anchors_of(file)


def test_the_readme_lists_every_page():
    listed = {file for file, _anchor in links_of(ROOT / "README.md")}
    assert set(DOCS.rglob("*.md")) <= listed


def test_pages_that_the_source_names_exist():
    folders = ("annotation", "induction", "huwic_base", "huwic_site", "templates", "benchmarks")
    sources = [file for folder in folders for file in (ROOT / folder).rglob("*")]
    named = {
        name
        for file in (*sources, ROOT / "docker-compose.yml")
        if file.suffix in (".py", ".html", ".po", ".yml")
        for name in re.findall(r"docs/[\w/.-]+\.md", file.read_text("utf-8"))
    }
    assert named
    assert not {name for name in named if not (ROOT / name).exists()}


@each_page
def test_commands_and_options_exist(page):
    known = options_by_command()
    for path, options in commands_in(page):
        assert path in known
        assert options <= known[path], path
    alone = {found[0] for code in code_of(page) if (found := OPTION.match(code))}
    assert alone <= set().union(*known.values())


def test_every_command_is_in_the_reference():
    listed = {path for path, _options in commands_in(DOCS / "commands.md")}
    assert {path for path in options_by_command() if not is_group(path)} <= listed


def test_every_variable_is_in_the_settings():
    sources = [*ROOT.glob("huwic_site/**/*.py"), ROOT / "docker-compose.yml"]
    variables = re.compile(r"HUWIC_[A-Z_]+")
    read = {name for file in sources for name in variables.findall(file.read_text("utf-8"))}
    assert read
    assert read <= set(variables.findall((DOCS / "settings.md").read_text("utf-8")))


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for token in tokens_of(DOCS / "python.md"):
        if token.info == "python":
            exec(token.content, names)
    assert "éles" in {scored.adjective for scored in names["run"].adjectives}
