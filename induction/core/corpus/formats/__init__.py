"""One module for each file format. Each turns a block of text into a `TokenBatch`."""
