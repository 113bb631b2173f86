"""Word vectors: reading, training and the memory-mapped store."""
