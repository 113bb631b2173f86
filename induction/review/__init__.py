"""Inventories, in which linguists review the candidates."""
