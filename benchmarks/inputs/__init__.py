"""Made-up inputs of any size. A new seed gives input that nothing was tuned to."""
