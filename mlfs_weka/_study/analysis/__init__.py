"""The numbers that follow from results: curves, averages, ranks and tests."""
