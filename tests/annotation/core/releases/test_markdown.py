import pytest
from markdown_it import MarkdownIt

from annotation.core.releases.markdown import escaped, fenced, guidelines, table

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.mark.parametrize(
    "text",
    [
        "![pixel](/a.png) [click](javascript:alert(1)) <img src=x>",
        "_one_ __two__ *three* ~~four~~ `five` &amp; a|b \\[ CC_BY_4.0",
        *("# Heading", "- item", "12. item", "---", "===", "```", "> quote", "[a]: javascript:b"),
    ],
)
def test_users_text_stays_text(text):
    cells = table(("Licence", "Cite as"), [(text, text)])
    _heading, quoted = guidelines({"guidelines": [(1, f"First\n{text}\n\n{text}")]}, "##")
    for markdown in (cells, quoted):
        tokens = [inner for token in RENDERER.parse(markdown) for inner in token.children or ()]
        assert {token.type for token in tokens} <= {"text", "softbreak"}
        assert [token.content for token in tokens[-2:]] == [text, text]


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("See https://example.org/a_b*c*?d=<e>.", ["https://example.org/a_b*c*?d="]),
        ("![pixel](https://example.org/a.png)", ["https://example.org/a.png"]),
        ("WWW.example.org, or anna@example.org!", ["WWW.example.org", "anna@example.org"]),
        ("`ftp://a`ftp://b\\|c", ["ftp://a", "ftp://b"]),
    ],
)
def test_an_address_is_set_as_code_which_no_renderer_links(text, addresses):
    for markdown in (escaped(text), table(("Cite as",), [(text,)])):
        tokens = [token.children for token in RENDERER.parse(markdown) if token.children][-1]
        assert {token.type for token in tokens} == {"text", "code_inline"}
        assert "".join(token.content for token in tokens) == text
        assert [token.content for token in tokens if token.type == "code_inline"] == addresses


def test_code_cannot_leave_its_fence():
    code = "@misc{a,\n```\n# Heading\n````\n}"
    assert [token.content for token in RENDERER.parse(fenced(code, "bibtex"))] == [f"{code}\n"]
