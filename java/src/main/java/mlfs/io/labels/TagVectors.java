package mlfs.io.labels;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Options;
import mlfs.data.Cells;
import mlfs.data.MissingWords;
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
            List<String> items = bits ? List.of(cell.text().split("")) : items(cell);
            double[] vector = items.stream().mapToDouble(TagVectors::number).toArray();
            if (vector.length < 2
                    || IntStream.range(0, vector.length)
                            .anyMatch(at -> Double.isNaN(vector[at]) && !isUnknown(items.get(at)))) {
                return Optional.empty();
            }
            vectors.add(vector);
        }
        // A list of tags names none twice.
        long repeating = vectors.stream()
                .map(vector -> Arrays.stream(vector).filter(Double::isFinite).toArray())
                .filter(known -> Arrays.stream(known).distinct().count() < known.length)
                .count();
        boolean small = vectors.stream().flatMapToDouble(Arrays::stream).noneMatch(value -> Math.abs(value) > 1);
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

    /** A matrix of one row, as a binarizer gives for one example, is a vector too. */
    private static List<String> items(TagCell cell) {
        JsonNode tree = cell.tree();
        if (tree == null) {
            return List.of(BETWEEN.split(cell.unquoted()));
        }
        JsonNode row = tree.size() == 1 && tree.path(0).isArray() ? tree.get(0) : tree;
        return row.isArray() && row.valueStream().noneMatch(JsonNode::isContainerNode)
                ? List.of(BETWEEN.split(row.valueStream().map(JsonNode::asText).collect(Collectors.joining(" "))))
                : List.of();
    }

    private static boolean isUnknown(String item) {
        return !item.isEmpty() && MissingWords.isAny(item);
    }

    private static double number(String item) {
        return item.equalsIgnoreCase("true") ? 1 : item.equalsIgnoreCase("false") ? 0 : Cells.number(item);
    }
}
