"""The whole document that a usage was drawn from, a page at a time."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext as _

from annotation.adjudication.selectors import is_party_to_discussion
from annotation.campaigns.models import Item, ItemUsage
from annotation.campaigns.selectors.access import item_for
from annotation.campaigns.selectors.answers import own_assignment
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.models import User
from huwic_base.errors import NotFound
from induction.core.corpus.usages import Address, Sentence

SENTENCES_A_PAGE = 150


@dataclass(frozen=True)
class DocumentPage:
    usage: ItemUsage
    language: str
    page: Page[bool]
    paragraphs: list[list[Sentence]]
    may_be_shuffled: bool
    """The document marks no paragraphs, so each sentence is given as one."""


def assigned_item(user: User, assignment_id: int) -> Item:
    """Annotators ask by assignment, since an item's id would show a hidden repeat."""
    return own_assignment(user, assignment_id).item


def readable_item(user: User, item_id: int) -> Item:
    access, item = item_for(user, item_id)
    if not (access.adjudicates or is_party_to_discussion(access, item)):
        access.require(Right.PREPARE)
    return item


def document_page_of(item: Item, page: str | None = None) -> DocumentPage:
    """By default, the page that has the usage."""
    usage = item.usages.all()[0]
    corpus = item.campaign.corpora.filter(name=usage.corpus).first()
    gone = NotFound(_("This usage’s corpus is not here, so there is no more text."))
    if corpus is None or usage.sentence_number is None:
        raise gone
    index = corpus.index
    if index.sentence(Address(usage.document, usage.sentence_number)).text != usage.text:
        raise gone  # It is from an earlier corpus of this name.
    starts = index.paragraph_starts(usage.document)
    may_be_shuffled = not any(starts)
    pages = Paginator(starts, SENTENCES_A_PAGE)
    shown = pages.get_page(page or (usage.sentence_number - 1) // SENTENCES_A_PAGE + 1)
    sentences = index.document(usage.document, offset=shown.start_index() - 1, limit=len(shown))
    paragraphs: list[list[Sentence]] = []
    for sentence, opens_paragraph in zip(sentences, shown, strict=True):
        if opens_paragraph or may_be_shuffled or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    return DocumentPage(usage, corpus.language, shown, paragraphs, may_be_shuffled)
