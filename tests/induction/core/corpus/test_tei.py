"""Our TEI reader builds no tree, for speed. It must find what a walk over lxml's tree finds."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from tests.fixtures.texts import sentences_of

LEFT_OUT = (
    "//t:teiHeader | //t:note | //t:fw | //t:del | //t:rdg | //t:standOff"
    " | //t:choice//*[self::t:sic or self::t:orig or self::t:abbr]"
)
PARAGRAPHS = {"p", "head", "lg", "ab", "item", "u"}
TEI = "http://www.tei-c.org/ns/1.0"
OTHER_ATTRIBUTES = st.sampled_from(["", ' n=">"', "\n xml:lang='hu'"])


def read_by_lxml(xml):
    """Sentences of (form, lemma, tag)."""
    root = etree.fromstring(xml)
    for element in root.xpath(LEFT_OUT, namespaces={"t": TEI}):
        element.clear(keep_tail=True)
    sentences = [[]]
    walk = etree.iterwalk(root, events=("start", "end"), tag="{*}*")
    for event, element in walk:
        name = etree.QName(element).localname
        if name == "s" or name in PARAGRAPHS:
            sentences.append([])
        elif name in ("w", "pc", "c") and event == "start":
            walk.skip_subtree()
            if form := " ".join(element.xpath("string()").split()):
                lemma = " ".join(element.get("lemma", "").split()) or form
                tag = element.get("pos", "PUNCT" if name != "w" else "")
                if "=" in element.get("msd", ""):
                    tag += " " + element.get("msd")
                sentences[-1].append((form, form if lemma in ("_", "-") else lemma, tag))
    return [sentence for sentence in sentences if sentence]


def read_by_us(index):
    return [[(t.form, t.lemma, t.tag) for t in sentence.tokens] for sentence in sentences_of(index)]


def one_of(*texts):
    return st.sampled_from(texts)


def joined(parts):
    return st.lists(parts, min_size=1, max_size=4).map("".join)


def element(names, content, attributes=OTHER_ATTRIBUTES):
    parts = names, attributes, content, one_of("", " ")
    return st.builds("<{0}{1}>{2}</{0}{3}>".format, *parts)


TEXT = one_of("ház", "Er&#337;s", "&amp;", "&lt;w>", " ", "\n\t", "'\"", "<![CDATA[<w>&]]>")
NO_TEXT = one_of("<!-- <w>x</w> -->", "<?pi </s>?>", "<pb/>", "<note/>", "<w pos='X'/>")
NOT_READ = one_of("note", "t:note", "fw", "del", "rdg", "standOff", "teiHeader")
ATTRIBUTES = st.tuples(
    one_of("", ' lemma="ház"', " lemma = 'a>b'", '\n lemma="er&#x151;s"', ' lemma="&quot;/>"'),
    one_of(' pos="NOUN"', " pos='ADJ'", '\tpos ="X"'),
    one_of("", ' msd="_"', ' msd="Case=Nom|Number=Sing"'),
    one_of("", ' join="left"', ' xlemma="no"'),
)
WORD = element(
    one_of("w", "t:w", "pc", "c"),
    joined(TEXT | NO_TEXT | element(one_of("hi", "w", "note"), TEXT)),
    ATTRIBUTES.flatmap(st.permutations).map("".join),
)
BODY = st.recursive(
    WORD | one_of(" ", "\n\t") | NO_TEXT | element(NOT_READ, TEXT),
    lambda inner: element(
        one_of("s", "t:s", *sorted(PARAGRAPHS))
        | one_of("name", "choice", "sic", "orig", "abbr", "corr")
        | NOT_READ,
        joined(inner),
    ),
    max_leaves=12,
)


@settings(max_examples=100, suppress_health_check=list(HealthCheck))
@given(joined(BODY))
def test_any_markup_is_read_as_lxml_reads_it(indexed, body):
    adjective = '<w pos="ADJ" msd="Case=Nom|Degree=Pos|Number=Sing">jó</w>'
    xml = f'<TEI xmlns="{TEI}" xmlns:t="{TEI}">{adjective}<w pos="NOUN">bor</w>{body}</TEI>'
    assert read_by_us(indexed(xml, tagset="ud")) == read_by_lxml(xml)


@pytest.mark.parametrize("name", ["regenykorpusz_HU15261.xml", "eltec_HU00879_excerpt.xml"])
def test_real_files_are_read_as_lxml_reads_them(indexed, shared, name):
    xml = (shared / "data/samples/corpus" / name).read_bytes()
    assert read_by_us(indexed(xml)) == read_by_lxml(xml)
