"""An inventory's accepted senses, as the sense lists of a lexical sample."""

from annotation.core.formats.labels import OTHER_NAMES
from annotation.core.senses.sample import (
    ADJECTIVE,
    MAX_NAME_LENGTH,
    Lexeme,
    ListedSense,
    name_from_words,
)
from annotation.core.senses.sense_table import SenseLists
from huwic_base.words import word_key
from induction.review.models import Inventory
from induction.review.selectors.accepted import accepted_adjectives

_NOUNS_AS_EXAMPLES = 5


def sense_lists_in(inventory: Inventory) -> SenseLists:
    """Each accepted sense, named after its near-synonyms."""
    lists: SenseLists = {}
    for adjective in accepted_adjectives(inventory):
        senses = lists[Lexeme(adjective.lemma, ADJECTIVE)] = []
        taken = set(OTHER_NAMES)
        for sense in adjective.senses:
            near_synonyms = [word for word in sense.words if word != adjective.lemma]
            name = name_from_words(near_synonyms, sense.nouns)[:MAX_NAME_LENGTH]
            if word_key(name) in taken:
                suffix = f" ({sense.id})"
                name = name[: MAX_NAME_LENGTH - len(suffix)] + suffix
            taken.add(word_key(name))
            examples = ", ".join(sense.nouns[:_NOUNS_AS_EXAMPLES])
            senses.append(ListedSense(name, definition=sense.gloss, examples=examples))
    return lists
