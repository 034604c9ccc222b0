"""Runs the tasks of a plan, here or on a cluster, and stores their results."""
