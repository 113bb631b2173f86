"""Word vectors: adding, training and looking into them."""
