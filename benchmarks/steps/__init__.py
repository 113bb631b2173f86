"""The steps of the parts that share one installation."""
