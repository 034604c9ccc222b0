package mlfs.learning.tuning;

import java.util.Locale;

/** The measure that automatic tuning aims at. */
public enum TuningGoal {
    MICRO_F1,
    MACRO_F1,
    /** The average precision of all rows and labels pooled, by which hierarchies are usually ranked. */
    MICRO_AUPRC;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
