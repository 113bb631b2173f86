"""The parts of speech that runs and inventories can have."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from induction.core.corpus.collocates import ADJECTIVE, NOUN, VERB

POS_LABELS = {ADJECTIVE: _("Adjectives"), NOUN: _("Nouns"), VERB: _("Verbs")}


def pos_field() -> "models.CharField[str, str]":
    return models.CharField(max_length=10, choices=POS_LABELS, default=ADJECTIVE)
