package mlfs.data.encoding;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.data.Block;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Kind;

/**
 * A column of vectors. Its places mean something only together, by the angles between rows, so each is centred and all
 * share one unit.
 *
 * @param features its places, rising
 * @param means by place
 * @param length the usual distance of a row from the means, which is above 0
 */
public record Embedding(String column, int[] features, double[] means, double length) {
    public static List<Embedding> allOf(Dataset data) {
        IntStream places = IntStream.range(0, data.featureCount())
                .filter(feature -> data.feature(feature).kind() == Kind.VECTOR
                        && data.features().get(feature).size() > 0);
        return Block.of(data.schema().features(), places).stream()
                .map(block -> of(data, block))
                .filter(own -> own.length > 0 && Double.isFinite(own.length))
                .toList();
    }

    private static Embedding of(Dataset data, Block block) {
        double[] means = new double[block.features().length];
        double variance = 0;
        for (int place = 0; place < means.length; place++) {
            double[] cells = data.features().get(block.features()[place]).dense(data.rowCount());
            double known = Double.MIN_NORMAL;
            double squares = 0;
            for (int row = 0; row < cells.length; row++) {
                if (!Double.isNaN(cells[row]) && data.weight(row) > 0) {
                    double before = cells[row] - means[place];
                    known += data.weight(row);
                    means[place] += before * data.weight(row) / known;
                    squares += data.weight(row) * before * (cells[row] - means[place]);
                }
            }
            variance += squares / known;
        }
        return new Embedding(block.input().name(), block.features(), means, Math.sqrt(variance));
    }

    /** By feature, the bases with which the places of each vector vary by 1 on average. */
    public static Map<Integer, Basis> basesOf(Dataset data) {
        Map<Integer, Basis> bases = new HashMap<>();
        for (Embedding own : allOf(data)) {
            double unit = own.length / Math.sqrt(own.features.length);
            for (int place = 0; place < own.features.length; place++) {
                bases.put(own.features[place], new Basis.Line(own.features[place], own.means[place], unit, 0));
            }
        }
        return bases;
    }

    /** A place's cells less their mean, and 0 where they are missing. */
    public Column centred(Dataset data, int place) {
        double[] cells = data.features().get(features[place]).dense(data.rowCount());
        Arrays.setAll(cells, row -> Double.isNaN(cells[row]) ? 0 : cells[row] - means[place]);
        return Column.of(cells);
    }
}
