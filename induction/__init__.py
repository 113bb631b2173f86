"""Corpora, vectors, runs and inventories: from tagged text to reviewed senses."""

FEATURES = (
    "induction.corpus",
    "induction.vectors",
    "induction.runs",
    "induction.suggestions",
    "induction.review",
)
