from lxml import etree
from msgspec.structs import replace

from annotation.core.campaigns.items import UsageDraft
from annotation.core.senses.sample import (
    Annotation,
    Lexeme,
    LexicalSample,
    SampledUsage,
    WordWithUsages,
)
from annotation.core.senses.senseval_reading import read_sample
from annotation.core.senses.senseval_writing import word_writer

# Its full stops would mislead a guess at the sentence's ends.
USAGE = UsageDraft("Dr. Kovács & I. Géza jár. Nem", 21, 24, before="cím pont nélkül", after="vagy")
USAGES = [
    SampledUsage("jár.v.1", USAGE, ("jár.v.5",), Annotation.DOUBLE, split="train"),
    SampledUsage("jár.v.2", replace(USAGE, before="", after=""), attributes={"docsrc": "a#1"}),
]
SAMPLE = LexicalSample("hu", [WordWithUsages(Lexeme("jár", "VERB"), "jár.v", usages=USAGES)])


def write_sample(sample, folder):
    with word_writer(folder, "corpus", sample.language) as write:
        for word in sample.words:
            write(word)


def essence(usage):
    return usage.annotation, replace(usage.context, corpus="", document="")


def test_an_export_is_valid_under_the_dtd(shared, tmp_path):
    write_sample(SAMPLE, tmp_path)
    dtd = etree.DTD(shared / "data/samples/senseval/lexical-sample.dtd")
    assert dtd.validate(etree.parse(tmp_path / "corpus.xml")), dtd.error_log


def test_sentences_and_marks_survive_two_round_trips(tmp_path):
    sample = SAMPLE
    for _trip in range(2):
        write_sample(sample, tmp_path)
        sample = read_sample(tmp_path / "corpus.xml")
        assert list(map(essence, sample.words[0].usages)) == list(map(essence, USAGES))


def test_sentence_elements_are_read_and_foreign_instructions_skipped(tmp_path):
    (tmp_path / "corpus.xml").write_text(
        """<corpus lang="hu"><lexelt item="jár.v">
        <instance id="1"><answer instance="1" senseid="a"/>
        <context>cím pont <?other thing?>nélkül
        <s>Dr. Kovács &amp; I. Géza <head>jár</head>. Nem</s> vagy</context>
        </instance></lexelt></corpus>""",
        "utf-8",
    )
    [usage] = read_sample(tmp_path / "corpus.xml").words[0].usages
    assert essence(usage) == (Annotation.IMPORTED, USAGE)
