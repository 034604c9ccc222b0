package mlfs.learning.weighting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;

/**
 * Weights the sparse columns of text by their rarity, and gives every row the same length over them.
 *
 * @param idf by feature; 0 for one that is left as it is
 * @param length the length of a row, chosen so that a typical cell stays about 1; 0 to leave lengths as they are
 */
public record TfIdf(double[] idf, double length) implements Weighting {

    @Override
    public String describe(int feature, String name) {
        if (idf[feature] == 0) {
            return name;
        }
        return length > 0 ? "tf-idf(" + name + ")" : "1 + log(" + name + ")";
    }

    @Override
    public BitSet usedFeatures() {
        return length > 0 ? weighted() : new BitSet();
    }

    @Override
    public Weighting keeping(int[] features) {
        return new TfIdf(
                IntStream.of(features).mapToDouble(feature -> idf[feature]).toArray(), length);
    }

    private BitSet weighted() {
        BitSet used = new BitSet();
        IntStream.range(0, idf.length).filter(feature -> idf[feature] != 0).forEach(used::set);
        return used;
    }

    @Override
    public Dataset apply(Dataset data, Job job) {
        int[] weighted = weighted().stream()
                .filter(feature -> data.features().get(feature).size() > 0)
                .toArray();
        double[] scales = new double[data.rowCount()];
        for (int feature : weighted) {
            Column column = data.features().get(feature);
            for (int entry = 0; entry < column.size(); entry++) {
                double cell = weight(feature, column.value(entry));
                scales[column.rows()[entry]] += Double.isNaN(cell) ? 0 : cell * cell;
            }
        }
        Arrays.setAll(scales, row -> scales[row] > 0 && length > 0 ? length / Math.sqrt(scales[row]) : 1);
        List<Column> columns = new ArrayList<>(data.features());
        for (int feature : weighted) {
            Column column = columns.get(feature);
            double[] cells = new double[column.size()];
            for (int entry = 0; entry < cells.length; entry++) {
                cells[entry] = weight(feature, column.value(entry)) * scales[column.rows()[entry]];
            }
            columns.set(feature, new Column(column.rows(), cells));
        }
        return data.withNumericFeatures(weighted(), columns);
    }

    /** A count above 1 grows with its logarithm. */
    private double weight(int feature, double cell) {
        return idf[feature] * (cell > 1 ? 1 + Math.log(cell) : cell);
    }
}
