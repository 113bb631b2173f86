"""An inventory's senses for a lexical sample: accepted ones as senses, open ones as proposals."""

from annotation.core.formats.labels import OTHER_NAMES
from annotation.core.senses.sample import (
    MAX_NAME_LENGTH,
    Lexeme,
    ListedSense,
    ProposedSense,
    name_from_words,
)
from annotation.core.senses.sense_table import SenseLists
from huwic_base.words import word_key
from induction.core.corpus.collocates import briefly
from induction.review.models import Inventory
from induction.review.selectors.accepted import accepted_adjectives

_NOUNS_AS_EXAMPLES = 5


def sense_lists_in(inventory: Inventory) -> SenseLists:
    """Each accepted sense, named after its near-synonyms."""
    lists: SenseLists = {}
    for adjective in accepted_adjectives(inventory):
        senses = lists[Lexeme(adjective.lemma, inventory.pos)] = []
        taken = set(OTHER_NAMES)
        for sense in adjective.senses:
            near_synonyms = [word for word in sense.words if word != adjective.lemma]
            name = name_from_words(near_synonyms, sense.nouns)
            if word_key(name) in taken:
                suffix = f" ({sense.id})"
                name = name[: MAX_NAME_LENGTH - len(suffix)] + suffix
            taken.add(word_key(name))
            examples = briefly(*sense.nouns[:_NOUNS_AS_EXAMPLES])
            senses.append(ListedSense(name, definition=sense.gloss, examples=examples))
    return lists


def open_senses_in(inventory: Inventory, lexeme: Lexeme) -> list[ProposedSense]:
    """The word's senses that nobody has accepted or rejected yet."""
    if lexeme.pos != inventory.pos:
        return []
    rows = inventory.adjectives.filter(lemma__in=inventory.lemmas_like(lexeme.lemma))
    senses = (sense for row in rows for sense in row.entry.senses)
    return [ProposedSense(each.nouns, each.gloss) for each in senses if each.is_open and each.nouns]
