"""Corpora: adding them, and looking into them."""
