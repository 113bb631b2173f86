import pytest
from markdown_it import MarkdownIt

from annotation.core.campaigns.origins import Origin, SourceCredit
from annotation.core.releases.markdown import credits_table, guidelines

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.mark.parametrize(
    "text",
    [
        "![pixel](https://example.org/a.png) [click](javascript:alert(1)) <img src=x>",
        "_one_ __two__ *three* ~~four~~ `five` &amp; a|b \\[ CC_BY_4.0",
        *("# Heading", "- item", "12. item", "---", "===", "```", "> quote", "[a]: javascript:b"),
    ],
)
def test_users_text_stays_text(text):
    table = credits_table(Origin(corpora=(SourceCredit("corpus", text, text),)))
    _heading, quoted = guidelines({"guidelines": [(1, f"First\n{text}\n\n{text}")]}, "##")
    for markdown in (table, quoted):
        tokens = [inner for token in RENDERER.parse(markdown) for inner in token.children or ()]
        assert {token.type for token in tokens} <= {"text", "softbreak"}
        assert [token.content for token in tokens[-2:]] == [text, text]
