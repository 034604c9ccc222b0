package mlfs.benchmarks;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.options.SelectOptions;
import mlfs.selection.Selector;

/** Prints the seconds that it takes to find each label's best 30 words in generated texts. */
public final class ManyLabels {
    private static final int ROWS = 90_000;
    private static final int WORDS = 500_000;

    private ManyLabels() {}

    public static void main(String[] args) {
        int labels = Integer.parseInt(args[0]);
        Schema schema = new Schema(
                IntStream.range(0, WORDS)
                        .mapToObj(i -> Feature.zeroOne("w" + i))
                        .toList(),
                Hierarchy.flat(IntStream.range(0, labels).mapToObj(i -> "y" + i).toList()));
        Dataset data = new Dataset("generated", schema, ROWS, zipf(WORDS, 100), zipf(labels, 3));
        long start = System.nanoTime();
        SelectOptions.select(new Selector(data), Options.DEFAULTS.withText(SelectOptions.K, "30"), Job.silent());
        System.out.println((System.nanoTime() - start) / 1e9);
    }

    /** Columns whose frequency falls with their rank, as that of words and subjects does. */
    private static List<Column> zipf(int count, int drawsPerRow) {
        SplittableRandom random = new SplittableRandom(count);
        List<Column.Builder> columns =
                Stream.generate(Column.Builder::new).limit(count).toList();
        for (int row = 0; row < ROWS; row++) {
            for (int draw = 0; draw < drawsPerRow; draw++) {
                columns.get((int) Math.pow(count, random.nextDouble()) - 1).add(row, 1);
            }
        }
        return columns.stream().map(Column.Builder::build).toList();
    }
}
