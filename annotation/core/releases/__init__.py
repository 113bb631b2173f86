"""From final labels to a frozen, split and documented dataset."""
