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
import mlfs.learning.Node;
import mlfs.learning.NodePredictor;

/** Finds, for each label, the threshold with the most recall that holds a precision on validation rows. */
final class PrecisionSearch {
    /** Keeps the last row that is taken on the right side of the threshold, whatever the rounding. */
    private static final double SLACK = 1 - 1e-12;

    private final Model model;
    private final Dataset rows;
    private final SparseRows truth;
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
        Hierarchy enforced = ((NodePredictor) model.predictor()).hierarchy();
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
                double lowest = curves[label] == null ? Double.NaN : curves[label].lowestHolding(precisions[label]);
                thresholds[label] = Double.isNaN(lowest) ? Node.NEVER : lowest * SLACK;
            }
        }
    }

    /** A label's answers depend on the thresholds of its ancestors, or of earlier links, so those are set first. */
    private List<int[]> rounds() {
        NodePredictor nodes = (NodePredictor) model.predictor();
        if (nodes.chain() != null) {
            return IntStream.of(nodes.chain())
                    .mapToObj(label -> new int[] {label})
                    .toList();
        }
        int[] levels = nodes.hierarchy().depths();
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
        Model own = withOwnProbabilities(labels);
        int[] topDown = ((NodePredictor) model.predictor()).hierarchy().topDown();
        boolean[] reached = new boolean[thresholds.length];
        double[] cells = new double[thresholds.length];
        own.stream(job).forEachBatch(rows, (batch, firstRow) -> {
            for (int i = 0; i < batch.rowCount(); i++) {
                double[] confidences = batch.row(i);
                for (int label : topDown) {
                    reached[label] = true;
                    for (int parent : parents[label]) {
                        reached[label] &= reached[parent] && confidences[parent] >= 0.5;
                    }
                }
                Arrays.fill(cells, 0);
                for (int entry = truth.starts()[firstRow + i]; entry < truth.starts()[firstRow + i + 1]; entry++) {
                    cells[truth.columns()[entry]] = truth.value(entry);
                }
                for (int label : labels) {
                    if (reached[label] && cells[label] == wanted) {
                        consumer.accept(confidences[label], label);
                    }
                }
            }
            job.advance(batch.rowCount());
        });
    }

    /** Without a hierarchy and with the threshold 0.5, a confidence is the probability that thresholds apply to. */
    private Model withOwnProbabilities(int[] labels) {
        double[] neutral = thresholds.clone();
        IntStream.of(labels).forEach(label -> neutral[label] = 0.5);
        NodePredictor nodes = (NodePredictor) model.withThresholds(neutral).predictor();
        NodePredictor flat = new NodePredictor(
                nodes.nodes(),
                Hierarchy.flat(nodes.hierarchy().names()),
                nodes.pathRule(),
                model.schema().features().size(),
                nodes.chain(),
                nodes.weighting(),
                nodes.competition());
        return new Model(model.schema(), model.options(), null, flat, null, model.provenance());
    }
}
