"""What a report says across datasets."""
