"""The relations of nouns and verbs, which are derived from a stored corpus."""
