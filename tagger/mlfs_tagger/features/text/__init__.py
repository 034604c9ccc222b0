"""From a text to the terms that it has: the twin of ``mlfs.data.text``."""
