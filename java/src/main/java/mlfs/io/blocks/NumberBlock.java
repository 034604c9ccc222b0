package mlfs.io.blocks;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import mlfs.common.Job;
import mlfs.data.Cells;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.data.MissingWords;
import mlfs.io.table.DecimalMark;
import mlfs.io.table.Field;
import mlfs.io.table.RawTable;
import mlfs.io.table.TextColumn;
import mlfs.io.table.Typed;

/** A column of numbers is one feature, which is nominal if they are only 0 and 1. */
final class NumberBlock {
    /** Numbers as spreadsheets show them, such as $5, 12%, (3.5) or 1,234.5. They are refused, never categories. */
    static final Pattern DRESSED = Pattern.compile("[('+\\-\u2212\u2013\\p{Sc}\\h]{0,4}\\d{1,20}"
            + "([,.'\u2019\\h]\\d{3}){0,6}([,.]\\d{1,20})?[-%)\\p{Sc}\\h]{0,3}");

    private static final Pattern INFINITY = Pattern.compile("(?i)\"?[-+]?inf(inity)?\"?");
    private static final int LONGEST_INFINITY = 11;
    private static final List<String> ZERO_ONE = List.of("0", "1");

    private NumberBlock() {}

    static List<Typed> read(InputColumn input, RawColumn cells, List<Feature> known, Job job) {
        Field field = cells.field();
        boolean coded = cells.coded() != null
                && field.type() != Field.Type.DATE
                && (!field.indexesValues() || field.values().equals(ZERO_ONE));
        if (!coded && !known.isEmpty() && known.get(0).isZeroOne()) {
            return CategoryBlock.read(input, cells, known, job);
        }
        Column numbers = coded ? cells.coded() : parsed(input, cells, known.isEmpty());
        requireFinite(numbers, cells);
        if (!input.missing().equals(MissingWords.of(Kind.NUMBER, List.of()))) {
            numbers = withMissing(numbers, input, cells.table().rowCount());
        }
        boolean zeroOne = field.type() != Field.Type.NUMERIC
                && numbers.isZeroOne()
                && (field.type() == Field.Type.NOMINAL
                        || numbers.missingRows().length < cells.table().rowCount());
        return List.of(new Typed(new Feature(input.name(), zeroOne ? ZERO_ONE : List.of(), input), numbers));
    }

    private static Column parsed(InputColumn input, RawColumn cells, boolean training) {
        Column.Builder numbers = new Column.Builder();
        DecimalMark mark = cells.table().decimalMark();
        IntFunction<String> places = row -> RawTable.place(cells.table().places(), row, cells.name());
        TextColumn.Visitor add = (row, cell) -> {
            double number = mark.parse(cell);
            if (!Double.isNaN(number)) {
                mark.see(cell, places, row);
            } else if (!input.isMissing(cell)) {
                number = isInfinity(cell) ? Double.POSITIVE_INFINITY : Cells.numberOrFlag(cell);
                if (Double.isNaN(number)) {
                    throw cells.wrongCell(row, "numbers", fix(cell), training);
                }
            }
            numbers.add(row, number);
        };
        if (cells.text().usual().equals("0")) {
            cells.text().forEachUnusual(add);
        } else {
            cells.text().forEachRow(add);
        }
        return numbers.build();
    }

    static boolean isInfinity(String cell) {
        return cell.length() <= LONGEST_INFINITY && INFINITY.matcher(cell).matches();
    }

    private static String fix(String cell) {
        return DRESSED.matcher(cell).matches()
                ? "Write plain numbers, without units or marks between thousands; decimal commas need semicolons or"
                        + " tabs between the cells."
                : "Correct it, or write NA, ? or nothing for an unknown value.";
    }

    /** The one place where infinity is refused, whatever the format. */
    static void requireFinite(Column numbers, RawColumn cells) {
        for (int entry = 0; !numbers.isBinary() && entry < numbers.size(); entry++) {
            if (Double.isInfinite(numbers.values()[entry])) {
                throw cells.wrongCell(
                        numbers.rows()[entry],
                        "numbers",
                        "Give a finite number, or nothing for an unknown value.",
                        false);
            }
        }
    }

    /** A missing word may be a number, such as -999. */
    private static Column withMissing(Column numbers, InputColumn input, int rowCount) {
        double[] codes = input.missing().stream()
                .mapToDouble(Cells::number)
                .filter(Double::isFinite)
                .toArray();
        if (codes.length == 0) {
            return numbers;
        }
        double[] cells = numbers.dense(rowCount);
        for (double code : codes) {
            Arrays.setAll(cells, row -> cells[row] == code ? Double.NaN : cells[row]);
        }
        return Column.of(cells);
    }
}
