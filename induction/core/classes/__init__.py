"""The method `classes`, and the confidence by which every method's candidates are ranked."""
