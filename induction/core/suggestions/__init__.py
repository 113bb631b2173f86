"""Asking a language model to sort the collocates of a word into senses."""
