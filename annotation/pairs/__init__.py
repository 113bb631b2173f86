"""The task “same sense?”: drawing, importing, swapping and releasing pairs of sentences."""

TASK_NAME = "pairs"
