"""Maps each tagset to universal parts of speech, and to what makes an adjective a target."""
