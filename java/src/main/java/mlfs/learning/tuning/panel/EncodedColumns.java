package mlfs.learning.tuning.panel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Block;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.Kind;
import mlfs.data.Schema;
import mlfs.data.encoding.Basis;
import mlfs.data.encoding.Encoder;
import mlfs.learning.weighting.Counts;

/**
 * The regressors of some input columns, in the forms that the labels' models can give them: the logarithm of a count,
 * the splines of a measurement, and whether a cell is missing. No label plays a part, so all folds share them.
 *
 * @param starts column {@code c} has the regressors from {@code starts[c]} up to {@code starts[c + 1]}
 */
record EncodedColumns(List<Block> blocks, List<Regressor> regressors, int[] starts) {
    private static final int COLUMNS_PER_TURN = 64;

    static EncodedColumns of(Dataset data, List<Block> blocks, Job job) {
        List<List<Regressor>> byColumn = new ArrayList<>(Collections.nCopies(blocks.size(), null));
        job.forEachRun(
                blocks.size(), COLUMNS_PER_TURN, column -> byColumn.set(column, encode(data, blocks.get(column), job)));
        int[] starts = new int[blocks.size() + 1];
        IntStream.range(0, blocks.size())
                .forEach(column -> starts[column + 1] =
                        starts[column] + byColumn.get(column).size());
        return new EncodedColumns(
                blocks, byColumn.stream().flatMap(List::stream).toList(), starts);
    }

    /** One column at a time, so that only its cells are ever copied as doubles. */
    private static List<Regressor> encode(Dataset all, Block block, Job job) {
        Dataset given = new Dataset(
                all.name(),
                new Schema(block.among(all.schema().features()), Hierarchy.flat(List.of())),
                all.rowCount(),
                IntStream.of(block.features()).mapToObj(all.features()::get).toList(),
                List.of(),
                all.weights(),
                Map.of());
        Counts counts = T.d("log", 1) > 0 ? Counts.of(given, false) : null;
        Dataset data = counts == null ? given : counts.apply(given, job);
        Encoder encoder = new Encoder(data);
        int shapes = (int) T.d("shapes", 3);
        return IntStream.range(0, data.featureCount())
                .filter(feature -> data.features().get(feature).size() > 0)
                .mapToObj(feature -> encoder.columns(
                        encoder.flexible(feature, shapes > 0 && block.input().kind() != Kind.VECTOR).stream()
                                .filter(b -> !(b instanceof Basis.Spline s) || s.turns() < shapes)
                                .toList()))
                .flatMap(List::stream)
                .map(Regressor::of)
                .toList();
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
}
