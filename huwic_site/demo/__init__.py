"""A small project to try every role on, made by the real pipeline from a model-written corpus."""
