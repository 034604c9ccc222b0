package mlfs.learning.tuning.panel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Block;
import mlfs.data.Dataset;
import mlfs.data.Kind;
import mlfs.data.encoding.Encoder;
import mlfs.learning.weighting.Counts;

/**
 * The regressors of some input columns, in the forms that the labels' models can give them: the logarithm of a count,
 * the splines of a measurement, and whether a cell is missing. No label plays a part, so all folds share them.
 *
 * @param starts column {@code c} has the regressors from {@code starts[c]} up to {@code starts[c + 1]}
 */
record EncodedColumns(List<Block> blocks, List<Regressor> regressors, int[] starts) {
    /** Only so many columns' cells are copied as doubles at a time. */
    private static final int COLUMNS_PER_TURN = 128;

    static EncodedColumns of(Dataset data, List<Block> blocks, Job job) {
        List<List<Regressor>> byColumn = job
                .map(
                        1 + blocks.size() / COLUMNS_PER_TURN,
                        turn -> encode(
                                data,
                                blocks.subList(
                                        turn * COLUMNS_PER_TURN,
                                        Math.min(blocks.size(), (turn + 1) * COLUMNS_PER_TURN)),
                                job))
                .stream()
                .flatMap(List::stream)
                .toList();
        int[] starts = new int[blocks.size() + 1];
        for (int column = 0; column < blocks.size(); column++) {
            starts[column + 1] = starts[column] + byColumn.get(column).size();
        }
        return new EncodedColumns(
                blocks, byColumn.stream().flatMap(List::stream).toList(), starts);
    }

    private static List<List<Regressor>> encode(Dataset all, List<Block> blocks, Job job) {
        Dataset given = all.keepFeatures(blocks.stream()
                .flatMapToInt(block -> Arrays.stream(block.features()))
                .toArray());
        Counts counts = Counts.of(given, false);
        Dataset data = counts == null ? given : counts.apply(given, job);
        Encoder encoder = new Encoder(data);
        List<List<Regressor>> byColumn = new ArrayList<>();
        int first = 0;
        for (Block block : blocks) {
            boolean splines = block.input().kind() != Kind.VECTOR;
            byColumn.add(IntStream.range(first, first + block.features().length)
                    .filter(feature -> data.features().get(feature).size() > 0)
                    .mapToObj(feature -> encoder.columns(encoder.flexible(feature, splines)))
                    .flatMap(List::stream)
                    .map(Regressor::of)
                    .toList());
            first += block.features().length;
        }
        return byColumn;
    }

    int size() {
        return blocks.size();
    }

    IntStream of(int column) {
        return IntStream.range(starts[column], starts[column + 1]);
    }

    boolean isText(int column) {
        return blocks.get(column).input().kind() == Kind.TEXT;
    }

    /** The one regressor that best stands for a column: of a measurement, its rank. */
    Regressor first(int column) {
        return regressors.get(starts[column]);
    }

    boolean isOneFeature(int column) {
        return blocks.get(column).input().kind().isOneFeature() && starts[column] < starts[column + 1];
    }
}
