"""The kinds of job. Importing a module registers them."""
