package mlfs.io.labels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import mlfs.common.InputException;
import mlfs.common.Options;
import mlfs.data.Cells;
import mlfs.io.ReadOptions;

/** Cells such as {@code [1, 0, 1]}, {@code 1 0 1} or {@code 101}, which have a place for each label. */
final class TagVectors {
    private static final Pattern BETWEEN = Pattern.compile("[,;|\\s]+");
    private static final Pattern BITS = Pattern.compile("[01]{3,}");

    private TagVectors() {}

    /**
     * The vector of each cell, or empty if the cells are lists of tags that may be numbers.
     *
     * @param cells distinct, and none of them empty
     * @param places names the first row of each cell
     */
    static Optional<List<double[]>> of(List<TagCell> cells, IntFunction<String> places, Options options) {
        boolean bits = !options.has(ReadOptions.TAG_SEPARATOR)
                && cells.stream().allMatch(cell -> BITS.matcher(cell.text()).matches())
                && cells.stream().anyMatch(cell -> cell.text().startsWith("0"));
        List<double[]> vectors = new ArrayList<>();
        for (TagCell cell : cells) {
            if (cell.tree() != null) {
                return Optional.empty();
            }
            double[] vector = bits
                    ? cell.text().chars().mapToDouble(digit -> digit - '0').toArray()
                    : BETWEEN.splitAsStream(cell.unquoted())
                            .mapToDouble(TagVectors::number)
                            .toArray();
            if (vector.length < 2 || Arrays.stream(vector).anyMatch(Double::isNaN)) {
                return Optional.empty();
            }
            vectors.add(vector);
        }
        // A list of tags names none twice.
        long repeating = vectors.stream()
                .filter(vector -> Arrays.stream(vector).distinct().count() < vector.length)
                .count();
        boolean small = vectors.stream().flatMapToDouble(Arrays::stream).allMatch(value -> Math.abs(value) <= 1);
        for (int cell = 1; cell < vectors.size(); cell++) {
            if (vectors.get(cell).length != vectors.get(0).length) {
                if (small && repeating > 0) {
                    throw new InputException(places.apply(cell) + ": the cells look like vectors of "
                            + vectors.get(0).length + " labels, but this one has " + vectors.get(cell).length
                            + " numbers. Give all rows the same length.");
                }
                return Optional.empty();
            }
        }
        boolean likely = small && (repeating > 0 || vectors.size() > 1)
                || 2 * repeating > vectors.size()
                || options.has(ReadOptions.LABEL_THRESHOLD) && !vectors.isEmpty();
        return likely ? Optional.of(vectors) : Optional.empty();
    }

    private static double number(String item) {
        return item.equalsIgnoreCase("true") ? 1 : item.equalsIgnoreCase("false") ? 0 : Cells.number(item);
    }
}
