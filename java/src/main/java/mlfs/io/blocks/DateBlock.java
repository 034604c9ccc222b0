package mlfs.io.blocks;

import java.util.List;
import java.util.Optional;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.data.InputColumn;
import mlfs.io.source.Dates;
import mlfs.io.table.Field;
import mlfs.io.table.Typed;

/** A column of dates is one numeric feature, so that they are in order and later ones have a place. */
final class DateBlock {
    private DateBlock() {}

    static List<Typed> read(InputColumn given, RawColumn cells, List<Feature> known, Job job) {
        Field.Type type = cells.field().type();
        // A converted file holds dates as their days.
        if (cells.coded() != null && (type == Field.Type.DATE || type == Field.Type.NUMERIC && !known.isEmpty())) {
            return List.of(new Typed(new Feature(given.name(), List.of(), given), cells.coded()));
        }
        InputColumn input = known.isEmpty() ? given.withDayFirst(dayFirst(cells).orElse(null)) : given;
        Column.Builder days = new Column.Builder();
        cells.text().forEachRow((row, cell) -> {
            double day = input.isMissing(cell) ? Double.NaN : Dates.days(cell, input.dayFirst());
            if (Double.isNaN(day) && !input.isMissing(cell)) {
                throw cells.wrongCell(
                        row, "dates", "Write them with the year first, as in 2024-01-31.", known.isEmpty());
            }
            days.add(row, day);
        });
        return List.of(new Typed(new Feature(input.name(), List.of(), input), days.build()));
    }

    /** Whether days come before months, if any cell shows it. */
    static Optional<Boolean> dayFirst(RawColumn cells) {
        return cells.text().stream()
                .map(Dates::showsDayFirst)
                .flatMap(Optional::stream)
                .findFirst();
    }
}
