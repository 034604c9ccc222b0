package mlfs.learning.tuning;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Split;
import mlfs.data.Stratifier;
import mlfs.learning.BinaryModel;
import mlfs.learning.Learner;
import mlfs.learning.linear.Bends;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.weighting.TfIdf;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.Selection;
import mlfs.selection.SelectionPlan;

/** A cross-validation within the training rows. Each of its folds selects features anew, so that nothing leaks. */
final class InnerFolds {
    private static final int FOLDS = 3;

    /** Loose, because these fits are only compared and thrown away. */
    private static final double TOLERANCE = 0.05;

    private record Part(Selection selection, Dataset train, Dataset test, int[] testRows) {}

    private final Selection outer;
    private final List<Part> parts;
    private final LabelFitting fitting;
    private final TfIdf weighting;

    private InnerFolds(Selection outer, List<Part> parts, LabelFitting fitting, TfIdf weighting) {
        this.outer = outer;
        this.parts = parts;
        this.fitting = fitting;
        this.weighting = weighting;
    }

    static InnerFolds of(Selection outer, SelectionPlan plan, boolean balanced, Job job) {
        Dataset data = outer.data();
        List<Split> splits = Stratifier.folds(
                data.labels(),
                IntStream.range(0, data.rowCount()).toArray(),
                Math.min(FOLDS, data.rowCount()),
                plan.seed());
        List<Part> parts = job.map(splits.size(), fold -> {
            // In file order, which spares sorting every column.
            int[] train = IntStream.of(splits.get(fold).train()).sorted().toArray();
            int[] test = IntStream.of(splits.get(fold).test()).sorted().toArray();
            Dataset rows = data.rows(train);
            return new Part(outer.repeatedOn(rows, plan, job), rows, data.rows(test), test);
        });
        return new InnerFolds(outer, parts, new LabelFitting(balanced, null), null);
    }

    /** The same folds and features on rows weighted by tf-idf, or null if the rows are not documents. */
    InnerFolds weighted(Job job) {
        TfIdf whole = TfIdf.of(outer.data());
        if (whole == null) {
            return null;
        }
        List<Part> weighted = job.map(parts.size(), fold -> {
            Part part = parts.get(fold);
            TfIdf own = TfIdf.of(part.train);
            return own == null
                    ? part
                    : new Part(part.selection, own.apply(part.train, job), own.apply(part.test, job), part.testRows);
        });
        return new InnerFolds(outer, weighted, fitting, whole);
    }

    /** The same folds with features that bend, or null if none can. */
    InnerFolds bent() {
        Bends bends = Bends.of(outer.data());
        return bends == null
                ? null
                : new InnerFolds(outer, parts, new LabelFitting(fitting.balanced(), bends), weighting);
    }

    Selection outer() {
        return outer;
    }

    LabelFitting fitting() {
        return fitting;
    }

    /** The weighting of all training rows that corresponds to the folds' own, or null. */
    TfIdf weighting() {
        return weighting;
    }

    /** The trial for any cost of one label, learner and k. Costs are quickest tried in rising order. */
    DoubleFunction<Trial> trials(int label, Learner learner, int k) {
        List<DoubleFunction<FoldMargins>> fitters =
                parts.stream().map(part -> fitter(part, label, learner, k)).toList();
        return cost -> {
            List<FoldMargins> folds =
                    fitters.stream().map(fitter -> fitter.apply(cost)).toList();
            HeldOut heldOut = HeldOut.of(outer.data(), outer.problems().get(label), folds, learner.toString());
            return new Trial(learner, k, cost, heldOut, heldOut.loss());
        };
    }

    private DoubleFunction<FoldMargins> fitter(Part part, int label, Learner learner, int k) {
        Problem problem = part.selection.problems().get(label);
        if (problem.isConstant()) {
            return cost -> FoldMargins.none(part.testRows);
        }
        Ranking ranking = part.selection.byLabel().get(label).top(k);
        DoubleFunction<BinaryModel> fit = fitting.prepare(learner, part.train, problem, ranking, TOLERANCE);
        List<Column> test = part.test.keepFeatures(ranking.columns()).features();
        return cost -> FoldMargins.of(fit.apply(cost), test, part.testRows);
    }
}
