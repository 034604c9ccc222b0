package mlfs.io.source;

import java.util.Locale;
import mlfs.common.InputException;

/** How large input may be. Each limit is checked while reading, before the memory for more is taken. */
public enum InputLimit {
    COLUMNS(2_000_000, "columns or features", "Leave some out before loading."),
    TEXT_FEATURES(COLUMNS.most, "features", "Leave rare words out with --min-word-count 2."),
    LABELS(1_000_000, "labels", "Leave the rare ones out before loading."),
    DEPTH(100, "levels of hierarchy or XML nesting", "Flatten the hierarchy."),
    LINE_LENGTH(20_000_000, "characters in one line or row", "Look for lost line ends or an unclosed quote."),
    TEXT_LENGTH(1_000_000_000, "characters in one column", "Read fewer rows."),
    ROWS(1_000_000_000, "rows", "Read fewer rows."),
    ABSENT_KEYS(100_000_000, "cells for keys that objects lack", "Save rare keys as a list under one key."),
    SHEET_CELLS(100_000_000, "cells in a sheet, empty ones included", "Delete what lies outside the table."),
    WORKBOOK(2_000_000_000, "bytes in a workbook when unpacked", "Save the sheet as CSV."),
    SHARED_TEXT(100_000_000, "characters that a workbook's cells share", "Save the sheet as CSV."),
    WORKBOOK_PART(20_000_000, "bytes in a workbook's styles or other settings", "Save the sheet as CSV.");

    public final int most;
    private final String what;
    private final String fix;

    InputLimit(int most, String what, String fix) {
        this.most = most;
        this.what = what;
        this.fix = fix;
    }

    public void check(long count, Object place) {
        if (count > most) {
            throw exceeded(place);
        }
    }

    InputException exceeded(Object place) {
        return new InputException(
                String.format(Locale.ROOT, "%s: over the limit of %,d %s. %s", place, most, what, fix));
    }
}
