"""The results of systems on a release, beside those of baselines and of people."""
