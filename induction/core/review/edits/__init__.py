"""Every edit as a value, whose `apply` makes a new entry from an old one."""
