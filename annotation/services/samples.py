"""Making a campaign of sense tagging: drawn from a corpus, or imported from Senseval files."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.core.items import ItemDraft
from annotation.core.resolution import Resolution
from annotation.core.senses import sample as core
from annotation.core.senses.plan import MAX_WORDS, Plan
from annotation.core.senses.sample import ADJECTIVE, Lexeme, parse_lexeme
from annotation.core.senses.sense_table import SenseLists, read_senses
from annotation.models import Campaign, Instance, Task
from annotation.services.items import add_items
from annotation.services.pairs import ORIGIN_VERSION
from annotation.services.sense_lists import add_word, import_senses
from huwic_base import uploads
from huwic_base.accounts.models import User
from huwic_base.errors import BadFile, BadInput
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.progress import SILENT, Progress
from induction.models import Corpus, Inventory
from induction.selectors.accepted import accepted_adjectives
from induction.services.files import received

_EXAMPLES = 5
_NAMING_WORDS = 3


def launch_draw(
    *,
    name: str,
    corpus: Corpus,
    words: Sequence[str] = (),
    senses: SenseLists | None = None,
    inventory: Inventory | None = None,
    user: User | None,
    **plan: int,
) -> Job:
    """Without `words`, they are those that have senses in the table or the inventory."""
    lists = (senses_from(inventory) if inventory else {}) | (senses or {})
    lexemes = list(dict.fromkeys(map(parse_lexeme, words))) or list(lists)
    if not 0 < len(lexemes) <= MAX_WORDS:
        raise BadInput(_("Choose from 1 to {limit} words.").format(limit=MAX_WORDS), field="words")
    arguments = {
        "name": Campaign.free_name(name),
        "corpus": corpus.name,
        "words": [(lexeme, lists.get(lexeme, [])) for lexeme in lexemes],
        "plan": Plan(**plan),
    }
    title = _("Drawing usages for {name}").format(name=name)
    return enqueue("draw_sample", title=title, user=user, arguments=msgspec.to_builtins(arguments))


@transaction.atomic
def draw_sample(
    *, name: str, corpus: Corpus, lists: SenseLists, plan: Plan, progress: Progress = SILENT
) -> Campaign:
    from annotation.core.senses.drawing import draw
    from induction.core.corpus.lemmas import LemmaIndex

    source = {"name": corpus.name, "licence": corpus.licence, "citation": corpus.citation}
    origin = {"corpora": [source], "plan": msgspec.to_builtins(plan)}
    campaign = _create(name, origin, language=corpus.language, seed=plan.seed)
    _store(campaign, draw(LemmaIndex(corpus.path), corpus.name, list(lists), plan, progress))
    import_senses(campaign, lists)
    return campaign


def senses_from(inventory: Inventory) -> SenseLists:
    """Each accepted sense, named after its near-synonyms."""
    lists: SenseLists = {}
    for adjective in accepted_adjectives(inventory):
        senses = lists[Lexeme(adjective.lemma, ADJECTIVE)] = []
        for sense in adjective.senses:
            words = [member for member in sense.members if member != adjective.lemma] or sense.nouns
            name = ", ".join(words[:_NAMING_WORDS])
            if any(name == earlier.name for earlier in senses):
                name = f"{name} ({sense.id})"
            senses.append(
                core.Sense(
                    name, definition=sense.gloss, examples=", ".join(sense.nouns[:_EXAMPLES])
                )
            )
    return lists


def senses_in_file(file: Path | UploadedFile) -> SenseLists:
    if not isinstance(file, Path):
        return read_senses(file.read(), str(file.name))
    _check_exists(file)
    return read_senses(file.read_bytes(), file.name)


def launch_import(
    *,
    name: str,
    file: Path,
    key: Path | None = None,
    sense_map: Path | None = None,
    senses: Path | None = None,
    licence: str = "",
    citation: str = "",
    user: User | None,
    upload: str = "",
) -> Job:
    paths = {"file": file, "key": key, "sense_map": sense_map, "senses": senses}
    for path in filter(None, paths.values()):
        _check_exists(path)
    arguments = {
        "name": Campaign.free_name(name),
        "paths": {part: str(path.absolute()) for part, path in paths.items() if path},
        "licence": licence,
        "citation": citation,
    }
    title = _("Importing usages for {name}").format(name=name)
    return enqueue("import_sample", title=title, user=user, arguments=arguments, upload=upload)


def launch_upload(*, user: User, **fields: Any) -> Job:
    """`launch_import` for files from a page or the API. A `dtd` is put beside them."""
    parts = ("file", "key", "sense_map", "senses", "dtd")
    files = {part: file for part in parts if (file := fields.pop(part, None))}
    if len({file.name for file in files.values()}) < len(files):
        raise BadInput(_("Two of these files have the same name."))
    with received(list(files.values()), "") as staged:
        folder = uploads.folder_of(staged.upload)
        paths = {part: folder / file.name for part, file in files.items() if part != "dtd"}
        return launch_import(user=user, upload=staged.upload, **paths, **fields)


@transaction.atomic
def import_sample(
    *,
    name: str,
    file: Path,
    key: Path | None = None,
    sense_map: Path | None = None,
    senses: Path | None = None,
    licence: str = "",
    citation: str = "",
    progress: Progress = SILENT,
) -> Campaign:
    from annotation.core.senses.senseval_reading import read_sample

    sample = read_sample(file, key=key, sense_map=sense_map, progress=progress)
    source = {"name": file.name, "licence": licence, "citation": citation}
    origin = {"file": file.name, "corpora": [source]}
    campaign = _create(name, origin, language=sample.language or "hu")
    progress.stage(_("Storing the items"), len(sample.words))
    _store(campaign, sample.words, progress)
    if senses:
        import_senses(campaign, senses_in_file(senses))
    return campaign


def _create(name: str, origin: dict[str, Any], **fields: Any) -> Campaign:
    origin = {"version": ORIGIN_VERSION, **origin}
    return Campaign.create_named(name, task=Task.SENSES, origin=origin, **fields)


def _store(campaign: Campaign, words: Iterable[core.Word], progress: Progress = SILENT) -> None:
    """A word's usages get neighbouring ordinals, so that annotators meet them in one run."""
    for word in words:
        row, first = add_word(campaign, word), campaign.size
        labels = dict(row.senses.values_list("senseid", "label"))
        add_items(campaign, (_draft(word, each, labels) for each in word.instances))
        added = campaign.items.filter(ordinal__gte=first)
        added.filter(overlap=0).update(resolution=Resolution.UNANNOTATED)
        item_of = dict(added.values_list("external_id", "pk"))
        Instance.objects.bulk_create(
            Instance(
                item_id=item_of[each.id],
                word=row,
                lemmas=each.lemmas,
                markup=each.markup,
                attributes=each.attributes,
                imported_labels=[labels[sense] for sense in each.senses],
                imported_annotation=each.annotation,
            )
            for each in word.instances
        )
        progress.advance()


def _draft(word: core.Word, instance: core.Instance, labels: dict[str, str]) -> ItemDraft:
    return ItemDraft(
        word.lexeme.lemma,
        (instance.usage,),
        word.lexeme.pos,
        external_id=instance.id,
        overlap=instance.overlap,
        final_label=labels.get(instance.sense, ""),
    )


def _check_exists(path: Path) -> None:
    if not path.is_file():
        raise BadFile(str(path), _("there is no such file."))
