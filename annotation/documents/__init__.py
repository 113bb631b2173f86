"""The whole document around a usage, for those who label or decide it."""
