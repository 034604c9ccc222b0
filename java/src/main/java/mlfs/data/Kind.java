package mlfs.data;

import mlfs.common.Option;

/** What the cells of an input column hold, which decides the features that it gives. */
public enum Kind {
    /** One feature, which is nominal if it has only 0 and 1. */
    NUMBER,
    /** One nominal feature. */
    CATEGORY,
    /** A 0/1 feature for each term, named {@code column:term}. */
    TEXT,
    /** One numeric feature: the days since 1970 began. */
    DATE,
    /** A 0/1 feature for each item, named {@code column:item}. */
    LIST,
    /** A numeric feature for each place, named {@code column[0]}, {@code column[1]} and so on. */
    VECTOR;

    /** Whether such a column is one feature, of its own name. */
    public boolean isOneFeature() {
        return this == NUMBER || this == CATEGORY || this == DATE;
    }

    /** Whether its features are those that the training rows happened to have, so that other rows may lack some. */
    public boolean isOpen() {
        return this == TEXT || this == LIST;
    }

    @Override
    public String toString() {
        return Option.spelling(this);
    }
}
