"""Corpora, vectors, runs and inventories: from tagged text to reviewed senses."""
