"""Items, the order of work and final labels, whatever the task."""
