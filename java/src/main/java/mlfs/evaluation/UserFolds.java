package mlfs.evaluation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.data.Cells;
import mlfs.data.Dataset;
import mlfs.data.Split;
import mlfs.io.Csv;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Folds that the user made. Rows keep the data's order, as in scikit-learn's {@code PredefinedSplit}. */
record UserFolds(List<String> names, List<Split> splits) {
    /** What a file's header, and the table of predictions, call the column of folds. */
    static final String HEADING = "fold";

    static final String ONLY_TRAINS = "-1";

    static UserFolds of(List<String> cells, Dataset data, String source) {
        if (cells.size() != data.rowCount()) {
            throw new InputException(source + " gives the folds of " + cells.size() + " rows, but " + data.name()
                    + " has " + data.rowCount() + ". Give one fold for each row, in the data's order.");
        }
        List<String> foldOfRow = cells.stream().map(UserFolds::tidy).toList();
        int blank = foldOfRow.indexOf("");
        if (blank >= 0) {
            throw new InputException(source + " gives no fold for data row " + (blank + 1) + ". Name one, or give "
                    + ONLY_TRAINS + " for a row that only trains.");
        }
        List<String> names = foldOfRow.stream()
                .distinct()
                .filter(name -> !name.equals(ONLY_TRAINS))
                .sorted(Comparator.comparingDouble(Cells::number).thenComparing(Comparator.naturalOrder()))
                .toList();
        if (foldOfRow.stream().distinct().count() < 2) {
            throw new InputException(source + " puts all rows in '" + foldOfRow.get(0)
                    + "', so either nothing trains or nothing is tested. Give two folds or more.");
        }
        Map<String, Integer> numbers = new HashMap<>();
        names.forEach(name -> numbers.put(name, numbers.size()));
        int[] foldOf = foldOfRow.stream()
                .mapToInt(name -> numbers.getOrDefault(name, -1))
                .toArray();
        return new UserFolds(names, Split.of(IntStream.range(0, foldOf.length).toArray(), foldOf, names.size()));
    }

    /** NumPy saves the fold 1 as {@code 1.0e+00}, and pandas may as {@code 1.0}. */
    private static String tidy(String cell) {
        String name = cell == null || cell.equals("?") ? "" : Csv.restored(cell.strip());
        double number = Cells.number(name);
        return number == (int) number ? Integer.toString((int) number) : name;
    }

    /** A file of one column, with or without a header, or a table with a column named {@link #HEADING}. */
    static List<String> read(Path file, int rows) {
        List<CSVRecord> lines;
        try {
            lines = CSVParser.parse(Files.readString(file).replace("\uFEFF", ""), CSVFormat.DEFAULT)
                    .getRecords();
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(
                    "Cannot read the folds in " + file + ". Name a UTF-8 text file with each row's fold, one a line.",
                    e);
        }
        List<String> first = lines.isEmpty() ? List.of() : lines.get(0).toList();
        int headed = first.stream()
                .map(cell -> cell.strip().toLowerCase(Locale.ROOT))
                .toList()
                .indexOf(HEADING);
        if (headed < 0 && first.size() > 1) {
            throw new InputException(file + " has several columns, and none is named '" + HEADING + "'. Rename the"
                    + " one with the folds, or keep only that one.");
        }
        int column = Math.max(0, headed);
        List<String> cells = lines.stream()
                .map(line -> column < line.size() ? line.get(column) : "")
                .toList();
        // A first cell that comes again is a fold, and the count of rows is then simply wrong.
        boolean header = headed >= 0 || cells.size() == rows + 1 && cells.lastIndexOf(cells.get(0)) == 0;
        return header ? cells.subList(1, cells.size()) : cells;
    }

    /** Refuses splits that would measure nothing, or test on a training row. Rows count from 0 here. */
    static void check(List<Split> splits, int rows) {
        if (splits.isEmpty()) {
            throw new InputException("No folds are given. Give at least one pair of training and test rows.");
        }
        for (int index = 0; index < splits.size(); index++) {
            Split split = splits.get(index);
            String fold = "Fold " + (index + 1);
            if (split.train().length == 0 || split.test().length == 0) {
                throw new InputException(fold + " needs both training rows and test rows.");
            }
            BitSet seen = new BitSet();
            for (int[] side : List.of(split.train(), split.test())) {
                for (int row : side) {
                    if (row < 0 || row >= rows) {
                        throw new InputException(
                                fold + " has the row index " + row + ", but the data's are 0 to " + (rows - 1) + ".");
                    }
                    if (seen.get(row)) {
                        throw new InputException(fold + " has the row index " + row
                                + " twice. In one fold a row may train or be tested, once.");
                    }
                    seen.set(row);
                }
            }
        }
    }
}
