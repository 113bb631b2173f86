"""A language model's suggestions of senses, for any list of words."""
