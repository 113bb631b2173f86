"""The ways to find candidates: `base.py` says what one supplies, and `registry.py` lists them."""
