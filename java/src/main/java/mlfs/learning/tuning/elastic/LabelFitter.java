package mlfs.learning.tuning.elastic;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.RowSets;
import mlfs.data.SparseRows;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.LabelSample;
import mlfs.learning.tuning.TuningTask;
import mlfs.learning.tuning.names.NamePriors;
import mlfs.selection.Problem;
import mlfs.selection.embedded.Loss;

/**
 * Sets up single labels' problems on one design. Small data is used whole. On large data a label's candidates and rows
 * follow its positives, so that time grows with the data's cells and not with rows times labels.
 */
final class LabelFitter {
    /** The candidates that all labels share, and the least that an average label gets of those. */
    private static final double SHARED_CANDIDATES = 5e6;

    private static final int LEAST_CANDIDATES = 300;

    /** A common label can also use features that tell only beside others, and those rank low in the screening. */
    private static final int CANDIDATES_PER_POSITIVE = 3;

    private static final double NEGATIVES_PER_POSITIVE = 8;

    /** The cells of the further negative rows that all labels share, and the least rows that a label gets of those. */
    private static final double SHARED_CELLS = 2e7;

    private static final int LEAST_NEGATIVES = 50;

    private static final double KEPT_TOLERANCE = 0.001;

    /** A greater margin could round to a probability of 1, whose odds are infinite. */
    private static final double SUREST = 20;

    private record Scratch(Screen.Sums positives, Screen.Sums own, RowSampler sampler) {}

    final Design design;
    final NamePriors names;

    /** What the priors of {@link Design#embedded} columns are multiplied by. */
    final double embeddingScale;

    private final TuningTask task;
    private final Loss loss;
    private final double usualRoot;
    private final Map<InnerFold, Screen> screens = new ConcurrentHashMap<>();
    private final ThreadLocal<Scratch> scratch;

    /** By feature, where its columns start in {@code columns}; null unless a scorer selects the features. */
    private final SparseRows columnsByFeature;

    LabelFitter(TuningTask task, Design design, Loss loss, NamePriors names, double embeddingScale) {
        this.embeddingScale = embeddingScale;
        this.names = names;
        this.task = task;
        this.design = design;
        this.loss = loss;
        usualRoot = task.problems().stream()
                .mapToDouble(LabelSample::root)
                .average()
                .orElseThrow();
        scratch = ThreadLocal.withInitial(
                () -> new Scratch(new Screen.Sums(design), new Screen.Sums(design), new RowSampler(design)));
        columnsByFeature = task.scored() == null
                ? null
                : SparseRows.of(
                        IntStream.range(0, design.width())
                                .mapToObj(column -> Column.ones(new int[] {design.feature(column)}))
                                .toList(),
                        design.data.featureCount());
    }

    /** How much commoner a label is than the usual one, by the root of its positives. */
    double commonness(Problem problem) {
        return LabelSample.root(problem) / usualRoot;
    }

    /** The bias of a model without features. */
    double usualBias(Problem problem) {
        return task.balanced() ? 0 : loss.bestConstant(problem.negativeWeight(), problem.positiveWeight());
    }

    /** All that a label may use, for a problem that the fold has weighed. */
    Candidates candidates(Problem problem, InnerFold fold) {
        return candidates(
                problem,
                fold,
                Math.max(LEAST_CANDIDATES, SHARED_CANDIDATES / task.problems().size()));
    }

    /** As {@link #candidates}, of which an average label has about {@code usual}. */
    Candidates candidates(Problem problem, InnerFold fold, double usual) {
        int[] allowed = columnsByFeature == null
                ? null
                : IntStream.of(task.scored().of(problem.label(), fold).features())
                        .flatMap(feature -> Arrays.stream(
                                columnsByFeature.columns(),
                                columnsByFeature.starts()[feature],
                                columnsByFeature.starts()[feature + 1]))
                        .toArray();
        double most = usual * commonness(problem) + (double) CANDIDATES_PER_POSITIVE * problem.positives().length;
        Screen screen =
                screens.computeIfAbsent(fold, key -> new Screen(design, key, task.allowed(key), embeddingScale));
        return screen.candidates(
                problem,
                allowed == null ? (int) most : allowed.length,
                allowed,
                design.keptWidth == 0 ? null : expected(problem, fold),
                scratch.get().positives,
                scratch.get().own);
    }

    /** By row, its weight times its probability under the kept columns alone. Others are screened against that. */
    private double[] expected(Problem problem, InnerFold fold) {
        int width = design.keptWidth;
        LabelSolver solver = solver(
                problem,
                fold,
                new Candidates(
                        IntStream.range(0, width).toArray(), Arrays.copyOf(design.priors, width), new double[width]));
        solver.solve(DualSolver.KEPT_COST, 0, KEPT_TOLERANCE);
        LabelWeights fitted = solver.solution(false);
        double[] expected = new double[design.dense.length];
        for (int row : problem.rows() == null ? RowSets.all(expected.length) : problem.rows()) {
            double margin = fitted.bias();
            for (int column = 0; column < width; column++) {
                margin += fitted.weights()[column] * design.dense[row][column];
            }
            expected[row] = fold.weights()[row] / (1 + Math.exp(-Math.min(SUREST, margin)));
        }
        return expected;
    }

    /** A solver for a problem that the fold has weighed. It is good until this thread asks for the next. */
    LabelSolver solver(Problem problem, InnerFold fold, Candidates candidates) {
        double shared = SHARED_CELLS / task.problems().size() / Math.max(1, design.cellsPerRow());
        double negatives = Math.max(LEAST_NEGATIVES, shared) + NEGATIVES_PER_POSITIVE * problem.positives().length;
        LabelMatrix matrix = scratch.get()
                .sampler
                .sample(problem, fold, candidates, names.beforeFitting(problem.label()), negatives);
        if (task.balanced()) {
            double half = (problem.positiveWeight() + problem.negativeWeight()) / 2;
            double[] own = matrix.signedWeights();
            Arrays.setAll(
                    own, row -> own[row] * half / (own[row] > 0 ? problem.positiveWeight() : problem.negativeWeight()));
        }
        return new LabelSolver(matrix, loss);
    }
}
