"""The report of a comparison on one dataset."""
