package mlfs.selection.embedded;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Order;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.SameCells;
import mlfs.data.encoding.Basis;
import mlfs.data.encoding.Encoder;
import mlfs.selection.LocalRanker;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.RankingTask;

/**
 * Ranks features in the order in which they enter the path of an L1-penalised logistic regression (Tibshirani; Park
 * and Hastie). A score is the penalty, for one row, at which the feature enters. Features that are still out where the
 * path ends follow by how near they are to entering.
 */
public final class Lasso implements LocalRanker {
    /** Each penalty on the path is this share of the one before. */
    private static final double STEP = 0.9;

    /** The last penalty as a share of the first. Below it the fit only learns single rows by heart. */
    private static final double END = 1e-3;

    private static final double TOLERANCE = 1e-5;

    /** Scaled columns with their features. Exact copies would share a weight in any way, so only the first is kept. */
    private record Distinct(Column[] columns, int[] features) {
        static Distinct of(Dataset data) {
            Encoder encoder = new Encoder(data);
            Set<SameCells> seen = new HashSet<>();
            List<Column> columns = new ArrayList<>();
            IntStream.Builder features = IntStream.builder();
            for (int feature = 0; feature < data.featureCount(); feature++) {
                List<Basis> bases = encoder.straight(feature);
                boolean centred = bases.get(0) instanceof Basis.Line line && line.centre() != 0;
                for (Column column : encoder.columns(bases)) {
                    if (column.size() > 0 && seen.add(new SameCells(column))) {
                        columns.add(centred ? halved(column) : column);
                        features.add(feature);
                    }
                }
            }
            return new Distinct(columns.toArray(Column[]::new), features.build().toArray());
        }

        /** A measurement competes with the deviation of a fair 0/1 column. */
        private static Column halved(Column column) {
            return new Column(
                    column.rows(),
                    IntStream.range(0, column.size())
                            .mapToDouble(entry -> column.value(entry) / 2)
                            .toArray());
        }
    }

    @Override
    public Ranking rank(RankingTask task, Problem problem) {
        IntPredicate allowed = task.candidates(problem);
        boolean whole = problem.rows() == null
                && IntStream.range(0, task.data().featureCount())
                        .allMatch(feature -> allowed.test(feature)
                                || task.data().features().get(feature).size() == 0);
        Dataset data = whole ? task.data() : task.dataOf(problem);
        Distinct distinct = whole ? task.shared(Distinct.class, () -> Distinct.of(data)) : Distinct.of(data);
        double total = problem.negativeWeight() + problem.positiveWeight();
        double[] shares = new double[data.rowCount()];
        Arrays.setAll(shares, row -> -data.weight(row) / total);
        for (int row : whole ? problem.positives() : data.labels().get(0).rows()) {
            shares[row] = -shares[row];
        }
        Map<Integer, Double> entered =
                path(distinct, new ElasticNet(distinct.columns, shares), task.depth(), task.job());
        return new Ranking(
                        entered.keySet().stream().mapToInt(Integer::intValue).toArray(),
                        entered.values().stream()
                                .mapToDouble(Double::doubleValue)
                                .toArray())
                .top(task.depth());
    }

    /** At least {@code depth} features if there are so many, in order, with the penalties at which they enter. */
    private static Map<Integer, Double> path(Distinct distinct, ElasticNet solver, int depth, Job job) {
        int width = distinct.columns.length;
        Map<Integer, Double> entered = new LinkedHashMap<>();
        double[] pulls = new double[width];
        Arrays.setAll(pulls, column -> Math.abs(solver.slope(column)));
        double first = Arrays.stream(pulls).max().orElse(0);
        double[] lasso = new double[width];
        double[] noRidge = new double[width];
        double penalty = first;
        for (; penalty > END * first && entered.size() < depth; penalty *= STEP) {
            job.checkCancelled();
            double next = penalty * STEP;
            for (int column = 0; column < width; column++) {
                // The strong rule (Tibshirani and others): a pull seldom grows faster than the penalty falls.
                boolean near = solver.weight(column) != 0 || pulls[column] >= 2 * next - penalty;
                lasso[column] = near ? next : Double.POSITIVE_INFINITY;
            }
            solver.solve(lasso, noRidge, TOLERANCE);
            double[] curvatures = solver.curvatures();
            double[] entries = new double[width];
            for (int column = 0; column < width; column++) {
                if (solver.weight(column) != 0) {
                    // It entered between the two penalties: by how far it was short then, and is beyond now.
                    double shortBy = Math.max(0, penalty - pulls[column]);
                    double beyond = Math.abs(solver.weight(column)) * curvatures[column];
                    entries[column] = penalty - (penalty - next) * shortBy / (shortBy + beyond + Double.MIN_NORMAL);
                }
                pulls[column] = Math.abs(solver.slope(column));
            }
            enter(entries, distinct, entered);
        }
        double last = penalty;
        enter(Arrays.stream(pulls).map(pull -> Math.min(pull, last)).toArray(), distinct, entered);
        return entered;
    }

    private static void enter(double[] penalties, Distinct distinct, Map<Integer, Double> entered) {
        int count =
                (int) Arrays.stream(penalties).filter(penalty -> penalty > 0).count();
        for (int column : Order.highest(penalties, count)) {
            entered.putIfAbsent(distinct.features[column], penalties[column]);
        }
    }
}
