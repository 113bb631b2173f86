"""One module for each file format. All of them turn a block of text into a `Batch`."""
