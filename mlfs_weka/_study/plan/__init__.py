"""What is to be done: study files, the settings that they span, and the plan for a dataset."""
