"""How far annotators agree, for any labels and any number of annotators, with answers missing."""
