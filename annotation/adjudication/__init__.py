"""Deciding and discussing the items on which annotators disagree."""
