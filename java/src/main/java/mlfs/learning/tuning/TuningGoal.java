package mlfs.learning.tuning;

import java.util.Locale;

/** The measure that automatic tuning aims at. */
public enum TuningGoal {
    MICRO_F1,
    MACRO_F1;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
