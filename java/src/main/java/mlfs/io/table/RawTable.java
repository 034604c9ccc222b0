package mlfs.io.table;

import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.data.Cells;
import mlfs.data.Column;
import mlfs.io.source.Wording;

/**
 * Rows of any format by column, before any column has a role. A column that was wanted has its cells in at least one
 * of three forms, and the others are null.
 *
 * @param coded numbers, the indexes of nominal values, or the days of dates
 * @param vectors a column of numbers for each place
 * @param weights one for each row, or null
 */
public record RawTable(
        List<Field> fields,
        int rowCount,
        Column[] coded,
        TextColumn[] texts,
        Column[][] vectors,
        double[] weights,
        IntFunction<String> places,
        DecimalMark decimalMark) {

    /** A table whose cells are still to be put in. */
    public static RawTable empty(List<Field> fields, int rowCount, IntFunction<String> places, DecimalMark mark) {
        int width = fields.size();
        return new RawTable(
                fields, rowCount, new Column[width], new TextColumn[width], new Column[width][], null, places, mark);
    }

    public static String place(IntFunction<String> places, int row, String column) {
        return places.apply(row) + ", column " + Wording.quoted(column);
    }

    public boolean has(int index) {
        return coded[index] != null || texts[index] != null || vectors[index] != null;
    }

    /** Lets go of a column's cells. */
    public void forget(int index) {
        coded[index] = null;
        texts[index] = null;
        vectors[index] = null;
    }

    /** A column as text, whichever form it came in. */
    public TextColumn text(int index) {
        if (texts[index] == null && coded[index] != null) {
            texts[index] = TextColumn.spelled(fields.get(index), coded[index], rowCount);
        } else if (texts[index] == null) {
            texts[index] = new TextColumn("0");
            IntStream.range(0, rowCount).forEach(row -> texts[index].put(row, vector(index, row)));
            texts[index].finish(rowCount);
        }
        return texts[index];
    }

    /** One cell as text. */
    public String cell(int index, int row) {
        if (texts[index] != null) {
            return texts[index].get(row);
        }
        return coded[index] == null
                ? Objects.toString(vector(index, row), "")
                : fields.get(index).spell(coded[index].at(row));
    }

    private String vector(int index, int row) {
        double[] numbers =
                Stream.of(vectors[index]).mapToDouble(place -> place.at(row)).toArray();
        return DoubleStream.of(numbers).allMatch(Double::isNaN)
                ? null
                : DoubleStream.of(numbers).mapToObj(Cells::text).collect(Collectors.joining(",", "[", "]"));
    }

    /** A column as declared; if it declares nothing, with each spelling as a value, the empty one too. */
    public Typed spellings(int index) {
        Field field = fields.get(index);
        return field.isCoded()
                ? new Typed(field.asFeature(), coded[index])
                : text(index).spellings(field.name());
    }

    /** The given rising rows. */
    public RawTable within(int[] kept) {
        return new RawTable(
                fields,
                kept.length,
                within(coded, kept),
                Stream.of(texts)
                        .map(cells -> cells == null ? null : cells.within(kept))
                        .toArray(TextColumn[]::new),
                Stream.of(vectors)
                        .map(cells -> cells == null ? null : within(cells, kept))
                        .toArray(Column[][]::new),
                weights == null
                        ? null
                        : IntStream.of(kept).mapToDouble(row -> weights[row]).toArray(),
                row -> places.apply(kept[row]),
                decimalMark);
    }

    private static Column[] within(Column[] columns, int[] kept) {
        return Stream.of(columns)
                .map(cells -> cells == null ? null : cells.within(kept))
                .toArray(Column[]::new);
    }

    /** The tables end to end, in the first one's column order. They have the same columns, and are used up. */
    public static RawTable join(List<RawTable> tables, Job job) {
        return tables.size() == 1 ? tables.get(0) : new TableJoin(tables, job).joined();
    }

    public static void append(Column.Builder joined, Column cells, int offset) {
        for (int entry = 0; entry < cells.size(); entry++) {
            joined.add(offset + cells.rows()[entry], cells.value(entry));
        }
    }
}
