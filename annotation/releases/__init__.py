"""Numbered, frozen releases of a campaign of any task, and their files."""
