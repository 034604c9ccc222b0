"""Serves a linear model with NumPy alone. It is the twin of the Java code that predicts."""

from mlfs_weka._tagger._tagger import Tagger

__all__ = ["Tagger"]
