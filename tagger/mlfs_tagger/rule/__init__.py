"""From the scores of a row to its labels."""
