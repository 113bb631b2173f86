"""From accepted senses and corpora to sentence pairs."""
