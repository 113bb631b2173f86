"""Campaigns, answers, adjudication and releases: from senses to a dataset."""
