"""Tagged corpora: reading their files, and the index that all formats feed."""
