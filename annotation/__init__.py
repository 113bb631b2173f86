"""Campaigns, answers, adjudication and releases: from senses to a dataset."""

TASKS = {
    "pairs": "annotation.pairs",
    "senses": "annotation.senses",
}
"""The package of each task, by the name that campaigns store. See `campaigns/task.py`."""

FEATURES = (
    "annotation.campaigns",
    "annotation.adjudication",
    "annotation.documents",
    "annotation.agreement",
    "annotation.releases",
    "annotation.systems",
    "annotation.overview",
    *TASKS.values(),
)
