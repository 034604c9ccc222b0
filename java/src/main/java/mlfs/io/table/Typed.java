package mlfs.io.table;

import mlfs.data.Column;
import mlfs.data.Feature;

/** A feature with its cells. */
public record Typed(Feature feature, Column cells) {}
