package mlfs.learning.budget;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import mlfs.selection.Problem;
import mlfs.selection.embedded.ElasticNet;

/** Fits single labels on one set of training rows. A column's freedom lowers both of its penalties. */
final class LabelFitter {
    /** The inverse of the L2 penalty while features are chosen. It matters little, so only the refit's is tuned. */
    private static final double SHORTLIST_COST = 0.2;

    /** The share of the L1 penalty that the refit keeps: a relaxed lasso (Meinshausen). */
    private static final double RELAXATION = 0.5;

    private static final double TOLERANCE = 0.02;

    private final TrainingRows rows;
    private final LabelEffort plan;
    private final CandidateScreen screen;
    private final ThreadLocal<RowSampler> samplers;

    LabelFitter(TrainingRows rows, LabelEffort plan) {
        this.rows = rows;
        this.plan = plan;
        screen = new CandidateScreen(rows);
        samplers = ThreadLocal.withInitial(() -> new RowSampler(rows));
    }

    TrainingRows rows() {
        return rows;
    }

    LabelEffort plan() {
        return plan;
    }

    ScreenedColumns screen(Problem problem) {
        return screen.candidates(rows.weigh(problem), plan.candidates(problem));
    }

    LabelWeights shortlist(Problem problem, double penalty) {
        return shortlists(problem, screen(problem)).apply(penalty);
    }

    /** A label's shortlist under any L1 penalty. Penalties are quickest tried in falling order. */
    DoubleFunction<LabelWeights> shortlists(Problem problem, ScreenedColumns candidates) {
        ElasticNet solver = solver(problem, candidates);
        double[] ridge = ridge(candidates, SHORTLIST_COST);
        double worth = plan.worth(problem);
        return penalty -> {
            solver.solve(lasso(candidates, penalty / worth), ridge, TOLERANCE);
            double[] weights = solver.weights();
            double[] gains = solver.curvatures();
            // What the objective would lose, to second order, if the weight were zero.
            Arrays.setAll(gains, place -> worth * (gains[place] + ridge[place]) * weights[place] * weights[place] / 2);
            return new LabelWeights(candidates, weights, gains, solver.bias()).withoutZeros();
        };
    }

    /** What is kept of a shortlist under {@code penalty}, fitted again with less shrinkage, for any cost. */
    DoubleFunction<LabelWeights> refits(Problem problem, LabelWeights kept, double penalty) {
        ElasticNet solver = solver(problem, kept.used());
        solver.startFrom(kept.weights(), kept.bias());
        double[] lasso = lasso(kept.used(), RELAXATION * penalty / plan.worth(problem));
        return cost -> {
            solver.solve(lasso, ridge(kept.used(), cost), TOLERANCE);
            return new LabelWeights(kept.used(), solver.weights(), kept.gains(), solver.bias()).withoutZeros();
        };
    }

    private ElasticNet solver(Problem problem, ScreenedColumns candidates) {
        return samplers.get().solver(rows.weigh(problem), candidates, plan.negatives(problem));
    }

    private static double[] lasso(ScreenedColumns candidates, double penalty) {
        double[] lasso = new double[candidates.size()];
        Arrays.setAll(lasso, place -> penalty / candidates.freedom()[place]);
        return lasso;
    }

    private static double[] ridge(ScreenedColumns candidates, double cost) {
        double[] freedom = candidates.freedom();
        double[] ridge = new double[freedom.length];
        Arrays.setAll(ridge, place -> 1 / (cost * freedom[place] * freedom[place]));
        return ridge;
    }
}
