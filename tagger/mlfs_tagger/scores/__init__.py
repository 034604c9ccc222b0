"""From the features of a row to a score for each label."""
