package mlfs.evaluation.decision;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.SparseRows;
import mlfs.evaluation.measure.ScoreCurve;
import mlfs.learning.Model;
import mlfs.learning.decision.Thresholds;

/** Finds, for each label, the threshold with the most recall that validation rows show to hold a precision. */
final class PrecisionSearch {
    /** Keeps the last row that is taken on the right side of the threshold, whatever the rounding. */
    private static final double SLACK = 1 - 1e-12;

    /** Half of the one label in ten that may fall short, because taking the lowest of many thresholds adds to it. */
    private static final double RISK = 0.05;

    private final Model model;
    private final Dataset rows;
    private final SparseRows truth;
    private final Hierarchy enforced;
    private final int[][] parents;
    private final double[] thresholds;
    private final Job job;

    /** It changes {@code thresholds} as it goes. */
    PrecisionSearch(Model model, double[] thresholds, Dataset rows, Job job) {
        this.model = model;
        this.rows = rows;
        this.thresholds = thresholds;
        this.job = job;
        truth = SparseRows.of(rows.labels(), rows.rowCount());
        Hierarchy labels = model.schema().labels();
        enforced = model.scores().paths() == null ? Hierarchy.flat(labels.names()) : labels;
        parents =
                IntStream.range(0, enforced.size()).mapToObj(enforced::parents).toArray(int[][]::new);
    }

    /** Sets the threshold of each label whose precision is not NaN. */
    void hold(double[] precisions) {
        List<int[]> rounds = rounds().stream()
                .map(round -> IntStream.of(round)
                        .filter(label -> !Double.isNaN(precisions[label]))
                        .toArray())
                .filter(round -> round.length > 0)
                .toList();
        job.begin("Fitting thresholds", 2L * rounds.size() * rows.rowCount());
        for (int[] round : rounds) {
            DoubleStream.Builder[] positives = new DoubleStream.Builder[thresholds.length];
            IntStream.of(round).forEach(label -> positives[label] = DoubleStream.builder());
            forEachCell(round, 1, (probability, label) -> positives[label].add(probability));
            ScoreCurve[] curves = new ScoreCurve[thresholds.length];
            for (int label : round) {
                double[] own = positives[label].build().toArray();
                curves[label] = own.length == 0 ? null : new ScoreCurve(own);
            }
            int[] seen =
                    IntStream.of(round).filter(label -> curves[label] != null).toArray();
            forEachCell(seen, 0, (probability, label) -> curves[label].addNegatives(probability, 1));
            for (int label : round) {
                double lowest =
                        curves[label] == null ? Double.NaN : curves[label].lowestHolding(precisions[label], RISK);
                thresholds[label] = Double.isNaN(lowest) ? Thresholds.NEVER : lowest * SLACK;
            }
        }
    }

    /** A label's answers depend on the thresholds of its ancestors, so those are set first. */
    private List<int[]> rounds() {
        int[] levels = enforced.depths();
        return IntStream.rangeClosed(1, IntStream.of(levels).max().orElse(0))
                .mapToObj(level -> IntStream.range(0, levels.length)
                        .filter(label -> levels[label] == level)
                        .toArray())
                .toList();
    }

    private interface CellConsumer {
        void accept(double probability, int label);
    }

    /** The own probability of each of the labels' cells that has the given truth, and whose parents are predicted. */
    private void forEachCell(int[] labels, double wanted, CellConsumer consumer) {
        Model own = model.withRule(new Thresholds(thresholds.clone()));
        double[] cells = new double[thresholds.length];
        own.stream(job).givenParents().forEachBatch(rows, (batch, firstRow) -> {
            for (int i = 0; i < batch.rowCount(); i++) {
                int row = i;
                Arrays.fill(cells, 0);
                for (int entry = truth.starts()[firstRow + i]; entry < truth.starts()[firstRow + i + 1]; entry++) {
                    cells[truth.columns()[entry]] = truth.value(entry);
                }
                for (int label : labels) {
                    if (cells[label] == wanted
                            && IntStream.of(parents[label]).allMatch(parent -> batch.isPredicted(row, parent))) {
                        consumer.accept(batch.score(i, label), label);
                    }
                }
            }
            job.advance(batch.rowCount());
        });
    }
}
