"""Reads a Senseval lexical sample: <corpus>, <lexelt>, <instance>, <context> and <head>."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from lxml import etree
from lxml.etree import _Element as Element
from msgspec.structs import replace

from annotation.core.campaigns.items import UsageDraft
from annotation.core.formats.cells import MAX_SENTENCE_LENGTH
from annotation.core.formats.records import SPLITS
from annotation.core.senses import xml_files
from annotation.core.senses.keys import Key, read_key, read_sense_map, weights_of
from annotation.core.senses.sample import (
    MAX_LEMMA_LENGTH,
    MAX_NAME_LENGTH,
    MAX_SENSES,
    OTHER,
    PROPER_NAME,
    Annotation,
    Lexeme,
    LexicalSample,
    ListedSense,
    SampledUsage,
    WordWithUsages,
    as_id,
    split_word_name,
)
from annotation.core.senses.senseval_marks import SPREAD, marked_ends, marks_of, with_marked_preverb
from huwic_base.errors import BadFile
from huwic_base.files.text import DEFAULT_LANGUAGE
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.corpus.languages import LANGUAGES
from induction.core.corpus.parts_of_speech import UNKNOWN_POS, pos_named

# Files that declare ISO-8859-1 were written in Windows-1252, as browsers also assume.
_WINDOWS = {code: bytes([code]).decode("cp1252", "replace") for code in range(0x80, 0xA0)}
_LANGUAGE_CODES = {language.name.lower(): code for code, language in LANGUAGES.items()}

_ANY_WORD = ""
_HEAD_START, _HEAD_END, _BREAK = "\x01", "\x02", "\x03"  # XML cannot hold these
_AFTER_SENTENCE = re.compile(r"(?<=[.!?…])\s+(?=([^\s\d]))")


def read_sample(
    path: Path,
    *,
    key: Path | None = None,
    sense_map: Path | None = None,
    progress: Progress = SILENT,
) -> LexicalSample:
    """The sample in a Senseval file. A key's answers take the place of those in the XML."""
    root = xml_files.parse(path)
    language = root.get("lang", "").lower()
    language = _LANGUAGE_CODES.get(language, language[:10])
    answers = _by_id_alone(read_key(key, language or DEFAULT_LANGUAGE), root) if key else {}
    coarse = read_sense_map(sense_map, language or DEFAULT_LANGUAGE) if sense_map else {}
    lexelts = list(root.iter("lexelt"))
    progress.stage(_("Reading {file}").format(file=path.name), len(lexelts))
    words: dict[Lexeme, WordWithUsages] = {}
    for lexelt in lexelts:
        word = _word(lexelt, path.name)
        word = words.setdefault(word.lexeme, word)
        word.usages.extend(_usages(lexelt, word, answers, path.name))
        progress.advance()
    filled = [_with_senses(word, coarse, path.name) for word in words.values() if word.usages]
    if not filled:
        raise BadFile(path.name, _("there is no <instance> in a <lexelt>, as Senseval XML has."))
    if key:
        _check_key(answers, filled, key.name, progress)
    return LexicalSample(language, filled)


def _word(lexelt: Element, file: str) -> WordWithUsages:
    item = _id(lexelt, "item")
    lemma, pos = split_word_name(item)
    if not 0 < len(lemma) <= MAX_LEMMA_LENGTH:
        cause = _('a <lexelt> needs an item of up to {limit} characters, as in item="line.n".')
        raise _fault(lexelt, file, cause.format(limit=MAX_LEMMA_LENGTH))
    return WordWithUsages(
        Lexeme(lemma, pos or pos_named(lexelt.get("pos", "")) or UNKNOWN_POS), item
    )


def _usages(lexelt: Element, word: WordWithUsages, key: Key, file: str) -> Iterator[SampledUsage]:
    seen = {usage.id for usage in word.usages}
    for element in lexelt.iter("instance"):
        name = _id(element, "id")
        if not name or name in seen:
            cause = _("every <instance> needs an id of its own, and “{id}” is not one.")
            raise _fault(element, file, cause.format(id=name))
        seen.add(name)
        marks, context = marks_of(element), element.find("context")
        etree.strip_tags(element, etree.ProcessingInstruction)
        if context is None or not (draft := _draft(context, marks)):
            cause = _("the instance “{id}” has no <context> with a word in <head>.")
            raise _fault(element, file, cause.format(id=name))
        if len(draft.text) > MAX_SENTENCE_LENGTH:
            cause = _("a sentence is longer than {limit} characters")
            raise _fault(element, file, cause.format(limit=MAX_SENTENCE_LENGTH) + ".")
        inline = [_id(answer, "senseid") for answer in element.iter("answer")]
        weights = weights_of(_keyed(key, word, name), known=inline)
        keyed = tuple(sense for sense, weight in weights.items() if weight)
        senses = keyed or tuple(dict.fromkeys(filter(None, inline)))
        attributes = {name: value for name in ("docsrc", "topic") if (value := element.get(name))}
        draft = with_marked_preverb(draft, marks)
        split = marks.get("split", element.get("split", ""))
        yield SampledUsage(
            name,
            replace(draft, corpus=file, document=attributes.get("docsrc", "")),
            senses,
            _annotation(marks.get("annotation", "")) if senses else Annotation.UNANNOTATED,
            markup=etree.tostring(context, encoding=str, with_tail=False).translate(_WINDOWS),
            attributes=attributes,
            split=split if split in SPLITS else "",
            is_spread=marks.get("draw") == SPREAD,
        )


def _id(element: Element, attribute: str) -> str:
    """The attribute in Unicode's composed form, in which keys are read too."""
    return as_id(unicodedata.normalize("NFC", element.get(attribute, "")))


def _by_id_alone(key: Key, root: Element) -> Key:
    """The key with `_ANY_WORD` in each line whose id alone tells the instance.

    A bare number does not tell it, since each word's instances may be counted from 1.
    """
    instances = Counter(_id(element, "id") for element in root.iter("instance"))
    return key | {
        name: {_ANY_WORD: senses}
        for name, by_word in key.items()
        if instances[name] == len(by_word) == 1 and not name.isdecimal()
        for senses in by_word.values()
    }


def _keyed(key: Key, word: WordWithUsages, usage_id: str) -> tuple[str, ...]:
    """The key's senses for a usage. Some keys name a word without its part of speech."""
    for item, senses in key.get(usage_id, {}).items():
        if item == _ANY_WORD or split_word_name(item) in (word.lexeme, (word.lexeme.lemma, None)):
            return senses
    return ()


def _annotation(mark: str) -> Annotation:
    by_people = mark in (Annotation.DOUBLE, Annotation.SINGLE)
    return Annotation(mark) if by_people else Annotation.IMPORTED


def _draft(context: Element, marks: Mapping[str, str]) -> UsageDraft | None:
    """The head's sentence and the text around it. Without <s> or marks, its ends are guessed."""
    head = next(context.iter("head"), None)
    text = "".join(_pieces(context, head)).translate(_WINDOWS)
    left, _mark, rest = text.partition(_HEAD_START)
    target, _mark, right = rest.partition(_HEAD_END)
    if not target.strip():
        return None
    if target[-1].islower() and right[:1].islower():  # Senseval-2 often lacks this space.
        right = f" {right}"
    plain = left + target + right
    if _BREAK in plain:
        ends = [found.end() for found in re.finditer(_BREAK, plain)]
    elif (marked := marked_ends(plain, marks)) is not None:
        ends = marked
    else:
        ends = [found.end() for found in _AFTER_SENTENCE.finditer(plain) if not found[1].islower()]
    start, end = len(left) + len(target) - len(target.lstrip()), len(left) + len(target.rstrip())
    first = max((place for place in ends if place <= start), default=0)
    last = min((place for place in ends if place >= end), default=len(plain))
    opening, target = _spaced(plain[first:start]).lstrip(), _spaced(plain[start:end])
    return UsageDraft(
        opening + target + _spaced(plain[end:last]).rstrip(),
        len(opening),
        len(opening) + len(target),
        before=_spaced(plain[:first]).strip(),
        after=_spaced(plain[last:]).strip(),
    )


def _pieces(element: Element, head: Element | None) -> Iterator[str]:
    opening, closing = (_BREAK, _BREAK) if element.tag == "s" else ("", "")
    if element is head:
        opening, closing = _HEAD_START, _HEAD_END
    yield opening + (element.text or "")
    for child in element:
        yield from _pieces(child, head)
        yield child.tail or ""
    yield closing


def _spaced(text: str) -> str:
    return re.sub(rf"[\s{_BREAK}]+", " ", text)


def _with_senses(word: WordWithUsages, coarse: Mapping[str, str], file: str) -> WordWithUsages:
    ids = sorted({sense for usage in word.usages for sense in usage.senses} - {OTHER})
    if len(ids) > MAX_SENSES or any(len(each) > MAX_NAME_LENGTH for each in ids):
        cause = _("{word} may have up to {senses} senses, with ids of up to {length} characters.")
        raise BadFile(file, cause.format(word=word.name, senses=MAX_SENSES, length=MAX_NAME_LENGTH))
    definitions = {PROPER_NAME: _("Part of a proper name")}
    # A parent none of whose children occurs is a coarse sense by itself.
    groups = {coarse[each] for each in ids if coarse.get(each, each) != each}
    grouped = {each: coarse[each] for each in ids if coarse.get(each) in groups}
    senses = [
        ListedSense(each, each, definitions.get(each, ""), coarse=grouped.get(each, ""))
        for each in ids
    ]
    return replace(word, senses=senses)


def _check_key(key: Key, words: list[WordWithUsages], file: str, progress: Progress) -> None:
    used = sum(bool(_keyed(key, word, each.id)) for word in words for each in word.usages)
    if not used:
        raise BadFile(file, _("no line names a word and an instance of the XML. Is it its key?"))
    if unused := sum(map(len, key.values())) - used:
        message = _("{file}: {count:,} lines name instances that are not in the XML.")
        progress.log(message.format(file=file, count=unused))
    if missed := sum(not each.senses for word in words for each in word.usages):
        message = _("{file} has no answer for {count:,} instances, which stay unannotated.")
        progress.log(message.format(file=file, count=missed))


def _fault(element: Element, file: str, cause: str) -> BadFile:
    return BadFile(file, cause, line=element.sourceline)  # type: ignore[arg-type]
