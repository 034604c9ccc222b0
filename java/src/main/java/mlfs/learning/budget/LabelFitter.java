package mlfs.learning.budget;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import mlfs.selection.Problem;
import mlfs.selection.embedded.ElasticNet;

/** Fits single labels on one set of training rows. A column's freedom lowers both of its penalties. */
final class LabelFitter {
    private final TrainingRows rows;
    private final Screen screen;
    private final ThreadLocal<RowSampler> samplers;

    LabelFitter(TrainingRows rows) {
        this.rows = rows;
        screen = new Screen(rows);
        samplers = ThreadLocal.withInitial(() -> new RowSampler(rows));
    }

    TrainingRows rows() {
        return rows;
    }

    Screened candidates(Problem problem, int most) {
        return screen.candidates(rows.weigh(problem), most);
    }

    /** A label's shortlist under any L1 penalty. Penalties are quickest tried in falling order. */
    DoubleFunction<LabelWeights> shortlists(Problem problem, Screened candidates) {
        ElasticNet solver = samplers.get().solver(rows.weigh(problem), candidates);
        double[] ridge = ridge(candidates, 0.2);
        return penalty -> {
            double[] lasso = new double[candidates.size()];
            Arrays.setAll(lasso, place -> penalty / candidates.freedom()[place]);
            solver.solve(lasso, ridge, 1e-2);
            int[] places = IntStream.range(0, candidates.size())
                    .filter(place -> solver.weight(place) != 0)
                    .toArray();
            double[] curvatures = solver.curvatures();
            double[] weights = new double[places.length];
            double[] gains = new double[places.length];
            double mode = 0, gp = 0;
            for (int i = 0; i < places.length; i++) {
                int place = places[i];
                double weight = solver.weight(place);
                weights[i] = weight;
                gains[i] = (curvatures[place] + ridge[place]) * weight * weight / 2 + mode * lasso[place] * Math.abs(weight);
                gains[i] *= Math.pow(candidates.freedom()[place], gp);
            }
            return new LabelWeights(candidates.keep(places), weights, gains, solver.bias());
        };
    }

    /** The kept weights fitted again without the L1 penalty, for any cost. Costs are quickest tried in rising order. */
    DoubleFunction<LabelWeights> refits(Problem problem, LabelWeights kept, double penalty) {
        ElasticNet solver = samplers.get().solver(rows.weigh(problem), kept.used());
        solver.startFrom(kept.weights(), kept.bias());
        return cost -> {
            double[] weights = new double[kept.used().size()];
            double[] lasso = new double[weights.length];
            Arrays.setAll(lasso, place -> 0.3 * penalty / kept.used().freedom()[place]);
            solver.solve(lasso, ridge(kept.used(), cost), 1e-2);
            Arrays.setAll(weights, solver::weight);
            return new LabelWeights(kept.used(), weights, kept.gains(), solver.bias()).withoutZeros();
        };
    }

    private static double[] ridge(Screened candidates, double cost) {
        double[] ridge = new double[candidates.size()];
        double e = 2;
        Arrays.setAll(ridge, place -> 1 / (cost * Math.pow(candidates.freedom()[place], e)));
        return ridge;
    }
}
