import gzip
import sys
import textwrap

import pytest

from huwic_base.errors import BadInput, Cancelled
from huwic_base.progress import SILENT, Progress
from induction.core.corpus.building import build_index
from induction.core.corpus.merging import merge_parts
from induction.core.corpus.opening import SourceOpener
from induction.core.corpus.options import ReadingOptions
from induction.core.corpus.plain_text import parts, pipelines
from induction.core.corpus.plain_text.paragraphs import MAX_PASSAGE, passages_of
from induction.core.corpus.sources import find_sources
from tests.fixtures.pipelines import COFFEE, PIPELINE, WIND
from tests.fixtures.texts import Recorder, sentences_of, tarred, written_as, zipped

BOTH = f"{WIND} {COFFEE}"
PARAGRAPHS = [
    "Első fejezet",
    "Hideg szél fújt a dombok felől, és a falu lassan elcsendesedett, csak a kutyák ugattak még "
    "a kertek alatt. Anna az ablaknál állt. Várt.",
    "– Ki jár odakint ilyen későn? – kérdezte halkan, de a sötét udvarról senki sem felelt neki, "
    "így hát becsukta az ablakot.",
]


def passages(tmp_path, text, language="hu"):
    (file := tmp_path / "a.txt").write_bytes(text.encode())
    with SourceOpener("") as opener, opener.open(*find_sources([file], SILENT)) as opened:
        return list(passages_of(opened, file.name, language))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("width", "indent", "between"),
    [
        (999, "", "\n"),
        (999, "\t", "\n \n\n"),
        (40, "", "\n\n"),
        (40, "   ", "\n"),
        (45, "", "\n"),
    ],
)
def test_paragraphs_are_found_however_they_are_laid_out(tmp_path, width, indent, between, line_end):
    text = between.join(textwrap.fill(each, width, initial_indent=indent) for each in PARAGRAPHS)
    found = passages(tmp_path, "\ufeff" + text.replace("\n", line_end))
    assert found == [(each, True) for each in PARAGRAPHS]


def test_invisible_marks_and_loose_accents_do_not_reach_the_tagger(tmp_path):
    [(found, _opens)] = passages(tmp_path, "A ré\xadgi ku\u0308lföldi zászló\xa0 áll.")
    assert found == "A régi külföldi zászló áll."


@pytest.mark.parametrize("before", ["", "Egy sor.\n" * 20], ids=["wrapped", "not wrapped"])
@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("szép-\nséges", "szépséges"),
        ("szép\u2010 \r\n\f  sé-\nges", "szépséges"),
        ("SZÉP-\nSÉGES", "SZÉPSÉGES"),
        ("sze\u0301-\nles", "széles"),
        ("asz\xad\ntal", "asztal"),
        ("asz¬\ntal", "asztal"),
        ("hosz-\nszú", "hosszú"),
        ("Meny-\nnyi", "Mennyi"),
        ("ösz\xad\nsze", "össze"),
        ("kulcs-\ncsomó", "kulcscsomó"),
        ("jegy-\ngyűrű, jegygyűrű", "jegygyűrű, jegygyűrű"),
        ("Egy-\negy, egy-egy", "Egy-egy, egy-egy"),
        ("Észak-\nAme-\nrika", "Észak-Amerika"),
        ("2020-\nban", "2020-ban"),
        ("1-\n2 és 12", "1-2 és 12"),
        ("EU-\nban", "EU-ban"),
        ("tudja-\ne?", "tudja-e?"),
        ("bel-\nés külföld", "bel- és külföld"),
        ("juni-\nor csapat", "junior csapat"),
        ("Ó-\nriás, óriás", "Óriás, óriás"),
    ],
)
def test_a_word_that_a_line_end_broke_is_whole_again(tmp_path, before, broken, whole):
    assert passages(tmp_path, f"{before}Ez {broken}\n")[-1] == (f"Ez {whole}", True)


@pytest.mark.parametrize(
    ("language", "broken", "whole"),
    [
        ("en", "pre-\nand postwar", "pre- and postwar"),
        ("en", "a thous-\nand or a thousand", "a thousand or a thousand"),
        ("en", "a dark col-\nor.", "a dark color."),
        ("fr", "pré-\net postopératoire", "pré- et postopératoire"),
        ("fr", "la pensé-\ne", "la pensée"),
    ],
)
def test_a_broken_word_is_joined_by_its_own_languages_rules(tmp_path, language, broken, whole):
    assert passages(tmp_path, broken, language) == [(whole, True)]


def test_a_dash_or_an_empty_line_joins_nothing(tmp_path):
    found = passages(tmp_path, "Azt mondta -\nhalkan, hogy sz-\n\nvége")
    assert [text for text, _opens in found] == ["Azt mondta - halkan, hogy sz-", "vége"]


@pytest.mark.parametrize(("unit", "between"), [(BOTH, " "), ("szél", " "), ("ő", "")])
def test_an_endless_line_is_cut_without_loss(tmp_path, unit, between):
    text = between.join([unit] * (3 * MAX_PASSAGE // len(unit)))
    texts, opens = zip(*passages(tmp_path, text), strict=True)
    assert between.join(texts) == text
    assert all(len(each) <= MAX_PASSAGE and each.endswith(unit[-1]) for each in texts)
    assert (opens[0], any(opens[1:])) == (True, False)


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_is_tagged_with_its_dependencies(pipeline, tmp_path, pack):
    files = {"a.txt": f"  {WIND}\t {COFFEE}\n\n{BOTH}\n", "b.txt": "\n", "list.csv": "file,year"}
    (tmp_path / "texts").write_bytes(pack(files))
    index = build_index([tmp_path / "texts"], tmp_path / "index", tagger=str(pipeline))
    assert list(index.documents()) == ["texts/a.txt"]
    sentences = sentences_of(index)
    assert [sentence.text for sentence in sentences] == [WIND, COFFEE] * 2
    assert index.contexts([sentences[1].address])[0].after == ""
    assert index.pair_counts(["friss"]) == {"friss": {"kávé": 2}}
    [shard] = index.shards()
    heads, labels = shard.dependencies()
    assert heads.tolist() == [1, 1, 0, -1, 5, 3, 1, 1, 1, 0, -1] * 2
    assert [shard.labels[label] for label in labels[7:10]] == ["amod", "obj", "ROOT"]


def test_one_packed_file_is_shared_out(pipeline, tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "PART_CHARACTERS", 2 * len(BOTH))
    (file := tmp_path / "a.txt.gz").write_bytes(gzip.compress(f"{BOTH}\n".encode("cp1250") * 3))
    options = ReadingOptions(tagger=PIPELINE, encoding="cp1250")
    planned = parts.plan_text_parts([file], options, tmp_path)
    folders, progress = [tmp_path / "first", tmp_path / "second"], Recorder()
    for part, folder in zip(planned, folders, strict=True):
        parts.tag_part(part, folder, progress=progress)
    assert progress.done == sum(part.size for part in planned) == 3 * len(BOTH)
    index = merge_parts(folders, tmp_path / "index", language="hu", files="")
    assert [sentence.text for sentence in index.document("a.txt")] == [WIND, COFFEE] * 3

    class Unwanted(Progress):
        def advance(self, amount=1):
            raise Cancelled

    with pytest.raises(Cancelled):
        parts.tag_part(planned[0], tmp_path / "third", progress=Unwanted())


def without(component, pipeline, folder):
    import spacy

    spacy.load(pipeline, exclude=[component]).to_disk(folder / component)
    return str(folder / component)


def test_without_a_parser_punctuation_ends_sentences(pipeline, tmp_path):
    (file := tmp_path / "a.txt").write_text(BOTH)
    index = build_index([file], tmp_path / "index", tagger=without("parser", pipeline, tmp_path))
    assert [sentence.text for sentence in sentences_of(index)] == [WIND, COFFEE]
    assert not next(index.shards()).labels


@pytest.mark.parametrize(
    ("component", "cause"),
    [("morphologizer", "no parts of speech"), ("trainable_lemmatizer", "no lemmas")],
)
def test_a_pipeline_that_cannot_tag_is_refused(pipeline, tmp_path, component, cause):
    (file := tmp_path / "a.txt").write_text(BOTH)
    with pytest.raises(BadInput, match=f"hu_tiny gives {cause}"):
        build_index([file], tmp_path / "index", tagger=without(component, pipeline, tmp_path))


@pytest.mark.usefixtures("pipeline")
@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (f"\t{BOTH}\n\t{BOTH}".encode(), {"tagger": ""}, "a.txt: .*plain text.*such as hu_tiny"),
        (b"It rains.", {"tagger": "", "language": "fr"}, "spacy download fr_core_news_sm$"),
        (b"It rains.", {"language": "en"}, "for the language “hu”, and the corpus is in “en”"),
        (b"Esik.", {"tagger": "hu_core_news_md"}, "hu_tiny.*pip install .*md-3.8.1-py3-none-any"),
        (b"Esik.", {"tagset": "ud"}, "no format, tagset or columns"),
        (f"Esik.\n{BOTH}".encode("cp1250"), {}, "a.txt, line 2: the byte 0xF5 is not UTF-8"),
        (b"Esik.\n\0", {}, "a.txt, line 2: there is a NUL byte"),
        (written_as("conllu").encode(), {}, r"a.txt: it is tagged already \(CoNLL-U\)"),
        (b" \n", {}, "no plain text in a.txt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_say_what_to_do(tmp_path, content, options, cause):
    (file := tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(BadInput, match=cause):
        build_index([file], tmp_path / "index", **{"tagger": PIPELINE, **options})


@pytest.mark.usefixtures("pipeline")
def test_without_spacy_pipelines_are_listed_and_the_message_installs_it(monkeypatch):
    for module in ("spacy", "pip"):
        monkeypatch.setitem(sys.modules, module, None)
    assert PIPELINE in pipelines.installed_pipelines()
    with pytest.raises(BadInput, match=r"uv pip install --python .*python.* 'spacy>=3\.8'$"):
        pipelines.require_pipeline(PIPELINE)
