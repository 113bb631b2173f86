"""The features, in parts that each begin with an empty installation."""
