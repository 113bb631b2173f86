"""Backups: the database and the store in one file."""
