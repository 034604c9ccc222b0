package mlfs.io.blocks;

import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.io.source.Decimal;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Wording;
import mlfs.io.table.Typed;

/** A column of vectors of one length, such as embeddings, gives a numeric feature for each place. */
public final class VectorBlock {
    private VectorBlock() {}

    static List<Typed> read(InputColumn given, RawColumn cells, List<Feature> known, Job job) {
        boolean fits = cells.vectors() != null && (known.isEmpty() || cells.vectors().length == given.width());
        Column[] places = fits ? cells.vectors() : parsed(given, cells, known.isEmpty(), job);
        InputColumn input = given.withWidth(places.length);
        Stream.of(places).forEach(place -> NumberBlock.requireFinite(place, cells));
        return IntStream.range(0, places.length)
                .mapToObj(place -> new Typed(Feature.place(input, place), places[place]))
                .toList();
    }

    private static Column[] parsed(InputColumn input, RawColumn cells, boolean training, Job job) {
        int width = !training
                ? input.width()
                : cells.text().stream()
                        .filter(cell -> !input.isMissing(cell))
                        .findFirst()
                        .map(cell -> numbers(cell, input)
                                .map(numbers -> numbers.length)
                                .orElse(0))
                        .orElse(0);
        InputLimit.COLUMNS.check(width, cells.name());
        Column.Builder[] places =
                Stream.generate(Column.Builder::new).limit(width).toArray(Column.Builder[]::new);
        cells.text().forEachRow((row, cell) -> {
            job.checkCancelled();
            double[] numbers = input.isMissing(cell)
                    ? null
                    : numbers(cell, input)
                            .filter(own -> own.length == width)
                            .orElseThrow(() -> wrongCell(cells, row, width, training));
            for (int place = 0; place < width; place++) {
                places[place].add(row, numbers == null ? Double.NaN : numbers[place]);
            }
        });
        return Stream.of(places).map(Column.Builder::build).toArray(Column[]::new);
    }

    private static InputException wrongCell(RawColumn cells, int row, int width, boolean training) {
        return cells.wrongCell(
                row,
                width == 0 ? "vectors of numbers" : "vectors of " + Wording.count(width, "number"),
                "Give each row a whole vector, or none."
                        + (training ? " If the numbers are items, add " + cells.typeFlag(Kind.LIST) + "." : ""),
                false);
    }

    /** The numbers between commas, semicolons or spaces, in brackets or not. Empty if anything else stands there. */
    public static Optional<double[]> numbers(String cell, InputColumn input) {
        char[] chars = cell.toCharArray();
        int margin = ListBlock.isBracketed(cell) ? 1 : 0;
        DoubleStream.Builder numbers = DoubleStream.builder();
        for (int start = margin, end; start < chars.length - margin; start = end + 1) {
            end = start;
            while (end < chars.length - margin && chars[end] > ' ' && chars[end] != ',' && chars[end] != ';') {
                end++;
            }
            if (end > start) {
                double number = Decimal.parse(chars, start, end);
                String word = Double.isNaN(number) ? cell.substring(start, end) : null;
                if (word != null && NumberBlock.isInfinity(word)) {
                    number = Double.POSITIVE_INFINITY;
                } else if (word != null && !input.isMissing(word)) {
                    return Optional.empty();
                }
                numbers.add(number);
            }
        }
        return Optional.of(numbers.build().toArray());
    }
}
