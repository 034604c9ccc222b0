package mlfs.learning.tuning;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mlfs.data.Dataset;
import mlfs.learning.BinaryModel;
import mlfs.learning.Learner;
import mlfs.learning.Node;
import mlfs.learning.Trainer;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.Selection;

/**
 * Tunes a learner that is not ours. It sees the data as plain Weka would, and each label keeps a third of its features,
 * again and again, for as long as that does better.
 */
final class ClassifierSearch implements Search {
    private static final int K_STEP = 3;

    /** In nats. It is less than for other choices, because a smaller model is worth having. */
    private static final double EVIDENCE_FOR_FEWER = 1;

    private final TuningTask task;
    private final Learner learner;
    private final Map<InnerFold, Dataset> heldOutRows = new HashMap<>();

    ClassifierSearch(TuningTask task, Learner learner) {
        this.task = task;
        this.learner = learner;
        task.folds().parts().forEach(fold -> heldOutRows.put(fold, task.data().rows(fold.heldOut())));
    }

    @Override
    public Trial trial(Problem problem, List<InnerFold> folds) {
        int most = task.scored().of(problem.label(), task.folds().whole()).size();
        Trial best = trial(problem, folds, most);
        for (int k = most / K_STEP; k > 0 && task.scored().isLimit(); k /= K_STEP) {
            Trial smaller = trial(problem, folds, k);
            if (!(smaller.loss() < best.loss() - EVIDENCE_FOR_FEWER)) {
                break;
            }
            best = smaller;
        }
        return best;
    }

    private Trial trial(Problem problem, List<InnerFold> folds, int k) {
        int label = problem.label();
        InnerFold whole = task.folds().whole();
        List<FoldMargins> margins =
                folds.stream().map(fold -> margins(label, fold, k)).toList();
        return new Trial(
                HeldOut.of(task.data(), problem, margins, learner.toString()),
                () -> new Node(
                        task.scored().of(label, whole).top(k),
                        fit(label, whole, k),
                        learner.toString(),
                        Double.NaN,
                        null));
    }

    private FoldMargins margins(int label, InnerFold fold, int k) {
        if (task.scored().in(fold).problems().get(label).isConstant()) {
            return FoldMargins.none(fold.heldOut());
        }
        Ranking kept = task.scored().of(label, fold).top(k);
        return FoldMargins.of(
                fit(label, fold, k),
                heldOutRows.get(fold).keepFeatures(kept.columns()).features(),
                fold.heldOut());
    }

    private BinaryModel fit(int label, InnerFold fold, int k) {
        Selection selection = task.scored().in(fold);
        Problem problem = selection.problems().get(label);
        int[] columns = selection.byLabel().get(label).top(k).columns();
        Dataset reduced = problem.reduce(selection.data(), columns);
        return learner.fit(task.balanced() ? Trainer.balanced(reduced, problem) : reduced);
    }
}
