package mlfs.io.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.data.Cells;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.data.MissingWords;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;

/** A column of text cells, as in CSV, and what it is as a feature. */
public final class UntypedColumn {
    /** A feature with its cells. */
    public record Typed(Feature feature, Column cells) {}

    /** Numbers as spreadsheets show them, such as $5, 12%, (3.5) or 1,234.5. They are refused, never categories. */
    private static final Pattern DRESSED_NUMBER = Pattern.compile("[('+\\-\u2212\u2013\\p{Sc}\\h]{0,4}\\d{1,20}"
            + "([,.'\u2019\\h]\\d{3}){0,6}([,.]\\d{1,20})?[-%)\\p{Sc}\\h]{0,3}");

    /** Up to this many values may be categories even if each occurs just once or twice. */
    private static final int FEW_VALUES = 20;

    private final RawTable table;
    private final String name;
    private final TextColumn texts;

    private int numberCells;
    private int wordCells;

    /** Cells such as NULL and None, which are missing among numbers and values among words. */
    private int nullCells;

    public UntypedColumn(RawTable table, int index) {
        this.table = table;
        this.name = table.fields().get(index).name();
        this.texts = table.texts()[index];
    }

    /** A column of only 0 and 1 is nominal. */
    static Feature ofNumbers(String name, Column cells) {
        return isZeroOne(cells) ? Feature.zeroOne(name) : Feature.numeric(name);
    }

    public static boolean isZeroOne(Column cells) {
        return cells.isBinary() || Arrays.stream(cells.values()).allMatch(value -> value == 1 || Double.isNaN(value));
    }

    /** The feature that the cells make; empty if most of them are unique, as names and free text are. */
    public Optional<Typed> infer() {
        numberCells = texts.usualCount();
        wordCells = 0;
        texts.forEachUnusual((row, cell) -> {
            if (!Double.isNaN(table.decimalMark().parse(cell))
                    || DRESSED_NUMBER.matcher(cell).matches()) {
                numberCells++;
            } else if (!MissingWords.isCertain(cell)) {
                wordCells++;
                nullCells += MissingWords.isAny(cell) ? 1 : 0;
            }
        });
        if (numberCells > wordCells || wordCells == 0 || wordCells == nullCells && numberCells > 0) {
            Column cells = numbers();
            return Optional.of(new Typed(numberCells == 0 ? Feature.numeric(name) : ofNumbers(name, cells), cells));
        }
        Typed found = categories();
        return isMostlyUnique(found) ? Optional.empty() : Optional.of(sorted(found));
    }

    /** The cells as numbers. A word is an error. */
    Column numbers() {
        Column.Builder cells = new Column.Builder();
        DecimalMark mark = table.decimalMark();
        texts.forEachUnusual((row, cell) -> {
            double number = mark.parse(cell);
            if (Double.isFinite(number)) {
                mark.see(cell, () -> table.places().apply(row) + ", column " + Wording.quoted(name));
            } else if (!MissingWords.isAny(cell)) {
                throw notANumber(row, cell);
            }
            cells.add(row, number);
        });
        return cells.build();
    }

    private InputException notANumber(int row, String cell) {
        String fix = DRESSED_NUMBER.matcher(cell).matches()
                ? "Write plain numbers, without units or marks between thousands; decimal commas need semicolons or"
                        + " tabs between the cells."
                : "Correct it, or write NA, ? or nothing for an unknown value."
                        + (row == table.rowCount() - 1 ? " If the last row holds totals, remove it." : "");
        return new InputException(table.places().apply(row) + ": column " + Wording.quoted(name)
                        + " holds numbers, but this cell is " + Wording.quoted(cell) + ". " + fix
                        + " To leave the column out,"
                        + " add " + Wording.flags(ReadOptions.IGNORE, List.of(name)) + ".")
                .about(ReadOptions.IGNORE);
    }

    /** The cells as nominal values. The first value is "0", whether it occurs or not, which keeps zeros sparse. */
    Typed categories() {
        return values(MissingWords::isCertain);
    }

    /** As {@link #categories}, with no cell missing. */
    Typed spellings() {
        return values(cell -> false);
    }

    private Typed values(Predicate<String> missing) {
        List<String> values = new ArrayList<>(List.of("0"));
        Map<String, Integer> indexes = new HashMap<>(Map.of("0", 0));
        Column.Builder cells = new Column.Builder();
        TextColumn.Visitor add = (row, cell) -> {
            if (!missing.test(cell) && indexes.putIfAbsent(cell, values.size()) == null) {
                values.add(cell);
            }
            cells.add(row, missing.test(cell) ? Double.NaN : indexes.get(cell));
        };
        if (texts.usual().equals("0")) {
            texts.forEachUnusual(add);
        } else {
            texts.forEachRow(add);
        }
        return new Typed(Feature.nominal(name, values), cells.build());
    }

    private boolean isMostlyUnique(Typed found) {
        int[] counts = new int[found.feature.values().size()];
        counts[0] = texts.usualCount();
        for (int entry = 0; entry < found.cells.size(); entry++) {
            if (!Double.isNaN(found.cells.value(entry))) {
                counts[(int) found.cells.value(entry)]++;
            }
        }
        long distinct = IntStream.of(counts).filter(count -> count > 0).count();
        long once = IntStream.of(counts).filter(count -> count == 1).count();
        return 2 * (distinct > FEW_VALUES ? distinct : once) > numberCells + wordCells;
    }

    /** Sorted values do not depend on the order of rows. TRUE and Yes are spelled in lower case, as labels are. */
    private Typed sorted(Typed found) {
        List<String> given = found.feature.values();
        List<String> lower =
                given.stream().map(value -> value.toLowerCase(Locale.ROOT)).toList();
        List<String> spelled = Set.of("0", "true", "false", "yes", "no").containsAll(lower) ? lower : given;
        List<String> values = spelled.stream()
                .skip(texts.usualCount() == 0 ? 1 : 0)
                .distinct()
                .sorted()
                .toList();
        double[] recoded = spelled.stream()
                .mapToDouble(value -> Math.max(0, Collections.binarySearch(values, value)))
                .toArray();
        return new Typed(Feature.nominal(name, values), Cells.recode(found.cells, recoded, table.rowCount()));
    }
}
