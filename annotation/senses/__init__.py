"""The task “which sense?”: lexical samples, their sense lists, reports and baselines."""

TASK_NAME = "senses"
