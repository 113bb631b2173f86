"""Classes of collocates: the model of the method `classes`, and the ranking of any candidates."""
