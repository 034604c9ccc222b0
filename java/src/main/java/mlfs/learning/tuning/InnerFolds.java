package mlfs.learning.tuning;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import mlfs.common.Order;
import mlfs.data.Dataset;
import mlfs.data.RowGroups;
import mlfs.data.text.TextFeatures;

/**
 * A cross-validation within the training rows, which keeps groups and copies together. It is not stratified: a rare
 * label must meet held-out positives just as often as it will meet new ones.
 *
 * @param whole all the training rows
 * @param parts none if all rows are one group
 */
public record InnerFolds(InnerFold whole, List<InnerFold> parts) {
    private static final int FOLDS = 3;

    /** A text's fold follows from the text itself, so that a few rows more or less leave the others where they are. */
    static InnerFolds of(Dataset data, String groupColumn, int seed) {
        int[] groupOf = RowGroups.of(data, groupColumn);
        List<List<String>> texts =
                TextFeatures.rawColumns(data).stream().map(data.asides()::get).toList();
        double[] keys = new double[IntStream.of(groupOf).max().orElse(-1) + 1];
        for (int row = groupOf.length - 1; row >= 0; row--) {
            long content = 0;
            for (List<String> column : texts) {
                content = 31 * content + column.get(row).hashCode();
            }
            keys[groupOf[row]] = scramble(scramble(content == 0 ? row : content) + seed) >>> 11;
        }
        int folds = Math.min(FOLDS, keys.length);
        int[] order = Order.highest(keys, keys.length);
        int[] foldOf = new int[keys.length];
        IntStream.range(0, keys.length)
                .forEach(rank -> foldOf[order[rank]] = (int) ((long) rank * folds / keys.length));
        return new InnerFolds(
                new InnerFold(data, new int[0]),
                IntStream.range(0, folds > 1 ? folds : 0)
                        .mapToObj(fold -> IntStream.range(0, groupOf.length)
                                .filter(row -> foldOf[groupOf[row]] == fold)
                                .toArray())
                        .map(heldOut -> new InnerFold(data, heldOut))
                        .toList());
    }

    private static long scramble(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
