"""Makes a corpus of plain text, with a spaCy pipeline as its tagger."""
