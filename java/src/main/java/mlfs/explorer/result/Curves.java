package mlfs.explorer.result;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.Experiment;
import mlfs.evaluation.FoldResult;
import mlfs.evaluation.Summary;
import mlfs.options.SelectOptions;
import mlfs.selection.Count;
import mlfs.selection.Scope;

/** Both scopes measured on the same folds, by rising k. */
public record Curves(List<Point> points) {
    /** {@code share} is that of the features which k keeps, from 0 to 1. */
    public record Point(Count k, double share, Map<String, Summary> local, Map<String, Summary> global) {
        public Summary of(Scope scope, String measure) {
            return (scope == Scope.LOCAL ? local : global).get(measure);
        }
    }

    public static Curves of(Experiment experiment, Options options, List<Count> grid, Job job) {
        List<Options> variants = new ArrayList<>();
        for (Count k : grid) {
            variants.add(options.with(SelectOptions.K, k).with(SelectOptions.SCOPE, Scope.LOCAL));
            variants.add(options.with(SelectOptions.K, k).with(SelectOptions.SCOPE, Scope.GLOBAL));
        }
        List<Evaluation> evaluations = Evaluation.sweep(experiment, variants, false, job);
        List<Point> points = new ArrayList<>();
        for (int i = 0; i < grid.size(); i++) {
            Evaluation local = evaluations.get(2 * i);
            points.add(new Point(
                    grid.get(i),
                    local.mean(FoldResult::k) / local.mean(FoldResult::features),
                    local.measures(),
                    evaluations.get(2 * i + 1).measures()));
        }
        points.sort(Comparator.comparingDouble(Point::share));
        return new Curves(List.copyOf(points));
    }
}
