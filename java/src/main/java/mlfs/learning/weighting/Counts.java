package mlfs.learning.weighting;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.encoding.Encoder;

/**
 * Weights columns that are like words. A cell becomes {@code log(1 + cell / unit)}, and is then multiplied by {@code
 * (usual / n)^power} if its row has n such cells, as a text's words are by {@link TextLength}.
 *
 * @param units by feature; 0 for one that takes no logarithm
 * @param counted the features that make up a row's length and are weighted by it; it may be empty
 */
public record Counts(double[] units, BitSet counted, double power, double usual) implements Weighting {
    /** Such rows are mostly long documents, which gain from a harder weighting than short texts do. */
    private static final double POWER = 0.5;

    /** The weighting for these training rows, or null if it would change nothing. */
    public static Counts of(Dataset data, boolean byLength) {
        Encoder encoder = new Encoder(data);
        double[] units = new double[data.featureCount()];
        BitSet counted = new BitSet();
        long cells = 0;
        for (int feature = 0; feature < units.length; feature++) {
            Column column = data.features().get(feature);
            if (column.size() > 0 && Encoder.isSparseAmount(data, feature)) {
                boolean varies = !column.isBinary()
                        && Arrays.stream(column.values())
                                        .filter(Double::isFinite)
                                        .distinct()
                                        .limit(2)
                                        .count()
                                > 1;
                units[feature] = varies ? encoder.line(feature).unit() : 0;
                counted.set(feature);
                cells += column.size();
            }
        }
        // With no more than a cell or so in a row, these are not documents, and a row's length means nothing.
        if (!byLength || cells < 2L * data.rowCount()) {
            counted.clear();
        }
        return counted.isEmpty() && Arrays.stream(units).allMatch(unit -> unit == 0)
                ? null
                : new Counts(units, counted, POWER, Math.max(1, (double) cells / data.rowCount()));
    }

    /** What a weight multiplies, such as {@code log(1 + count)}. */
    public String describe(int feature, String name) {
        if (units[feature] == 0) {
            return name;
        }
        String unit = new BigDecimal(units[feature], new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
        return "log(1 + " + name + (unit.equals("1") ? "" : " / " + unit) + ")";
    }

    @Override
    public BitSet usedFeatures() {
        return (BitSet) counted.clone();
    }

    @Override
    public Weighting keeping(int[] features) {
        BitSet kept = new BitSet();
        IntStream.range(0, features.length).forEach(place -> kept.set(place, counted.get(features[place])));
        return new Counts(
                IntStream.of(features).mapToDouble(feature -> units[feature]).toArray(), kept, power, usual);
    }

    @Override
    public Dataset apply(Dataset data, Job job) {
        double[] scales = new double[data.rowCount()];
        counted.stream().forEach(feature -> {
            for (int row : data.features().get(feature).presentRows()) {
                scales[row]++;
            }
        });
        Arrays.setAll(scales, row -> Math.pow(usual / Math.max(1, scales[row]), power));
        List<Column> columns = new ArrayList<>(data.features());
        BitSet weighted = new BitSet();
        for (int feature = 0; feature < units.length; feature++) {
            Column column = columns.get(feature);
            if (column.size() > 0 && (units[feature] > 0 || counted.get(feature))) {
                double[] cells = new double[column.size()];
                for (int entry = 0; entry < cells.length; entry++) {
                    double cell = column.value(entry);
                    // Training saw no negative cell, and one in a new row goes on in a straight line.
                    cell = units[feature] == 0
                            ? cell
                            : cell > 0 ? Math.log1p(cell / units[feature]) : cell / units[feature];
                    cells[entry] = counted.get(feature) ? cell * scales[column.rows()[entry]] : cell;
                }
                columns.set(feature, new Column(column.rows(), cells));
                weighted.set(feature);
            }
        }
        return data.withNumericFeatures(weighted, columns);
    }
}
