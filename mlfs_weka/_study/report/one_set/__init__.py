"""What a report says of a single dataset."""
