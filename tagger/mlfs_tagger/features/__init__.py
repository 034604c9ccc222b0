"""From rows as users give them to the cells of the features that a model reads."""
