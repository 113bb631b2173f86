"""How far a campaign's annotators agree."""
