"""Campaigns, answers, adjudication and releases: from senses to a dataset."""

TASKS = {
    "senses": "annotation.senses",
    "pairs": "annotation.pairs",
}
"""The package of each task, by the name that campaigns store. See `campaigns/task.py`."""

FEATURES = (
    "annotation.campaigns",
    "annotation.adjudication",
    "annotation.agreement",
    "annotation.releases",
    "annotation.overview",
    *TASKS.values(),
)
