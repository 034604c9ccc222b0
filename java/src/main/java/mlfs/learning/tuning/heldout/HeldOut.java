package mlfs.learning.tuning.heldout;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import mlfs.data.Dataset;
import mlfs.data.RowSets;
import mlfs.selection.Problem;

/**
 * One label's held-out margins, in room that follows its positives and not the rows. It lists every positive row and
 * the negative ones with the highest margins. Further down, one row stands for ever more of its neighbours.
 */
public final class HeldOut {
    /** Where a row lies with respect to the label's binary problem. */
    enum Role {
        /** In the problem. */
        OWN,
        /** Outside it, since a parent is not positive, so that the label is only asked if the parent errs. */
        OUTSIDE,
        /** The label's value is not known. */
        UNKNOWN
    }

    /**
     * Rows of one role and class.
     *
     * @param weights each row's own, and that of the rows which it stands for
     * @param exact how many of the first rows stand for themselves alone
     */
    record Group(Role role, boolean positive, int[] rows, float[] margins, float[] weights, int exact) {}

    /** The rows that all labels may list together before any is thinned out. */
    private static final int SHARED_ROOM = 1 << 21;

    private static final int LEAST_ROOM = 96;
    private static final int ROOM_PER_POSITIVE = 10;

    final List<Group> groups;

    /** The weight of the positive rows of the folds, also of those without a margin. */
    final double positiveWeight;

    /** The label's positive rows, whether any is held out or not. */
    final int positives;

    final String learner;

    /**
     * Whether every fold had a model of some positive rows. The only positive row of a label never meets such a model,
     * so that the others would tell of a label that never occurs.
     */
    final boolean complete;

    /** The number of labels that it speaks for, which is more than 1 if only a sample of them is held out. */
    final double standsFor;

    private HeldOut(
            List<Group> groups,
            double positiveWeight,
            String learner,
            boolean complete,
            double standsFor,
            int positives) {
        this.positives = positives;
        this.standsFor = standsFor;
        this.complete = complete;
        this.groups = groups;
        this.positiveWeight = positiveWeight;
        this.learner = learner;
    }

    /**
     * Gathers the folds, which need not cover all rows. Without any, the label gets what its learner's labels share.
     *
     * @param learner labels with the same learner have margins of one scale, and share what they tell of it
     */
    public static HeldOut of(Dataset data, Problem problem, List<FoldMargins> folds, String learner) {
        int[] truth = data.labels().get(problem.label()).presentRows();
        int[] unknown = data.labels().get(problem.label()).missingRows();
        int room = Math.max(SHARED_ROOM / data.labelCount(), LEAST_ROOM + ROOM_PER_POSITIVE * truth.length);
        List<Group> groups = new ArrayList<>();
        double positiveWeight = 0;
        boolean complete = !folds.isEmpty();
        for (FoldMargins fold : folds) {
            int[] positives = RowSets.intersection(truth, fold.rows());
            complete &= !Double.isNaN(fold.usual()) && positives.length < truth.length;
            positiveWeight += Problem.weightOf(data, positives);
            if (Double.isNaN(fold.usual())) {
                continue;
            }
            Thinning thinning = new Thinning(data, fold, positives, room / folds.size());
            int[] own = problem.rows() == null ? fold.rows() : RowSets.intersection(problem.rows(), fold.rows());
            groups.add(thinning.whole(Role.OWN, RowSets.intersection(positives, own)));
            groups.add(thinning.negatives(Role.OWN, own));
            if (own.length < fold.rows().length) {
                groups.add(thinning.whole(Role.OUTSIDE, RowSets.difference(positives, own)));
                groups.add(thinning.negatives(
                        Role.OUTSIDE, RowSets.difference(RowSets.difference(fold.rows(), own), unknown)));
                groups.add(thinning.negatives(Role.UNKNOWN, RowSets.intersection(unknown, fold.rows())));
            }
        }
        groups.removeIf(group -> group.rows.length == 0);
        return new HeldOut(List.copyOf(groups), positiveWeight, learner, complete, 1, problem.positives().length);
    }

    public HeldOut standingFor(double labels) {
        return new HeldOut(groups, positiveWeight, learner, complete, labels, positives);
    }

    /** The log-loss on the problem's rows once calibrated, in nats. It ranks candidates more steadily than F does. */
    public double loss() {
        return Calibration.leastLoss(outcomes());
    }

    /** How the problem's rows turned out. */
    Outcomes outcomes() {
        Outcomes outcomes = new Outcomes();
        groups.stream().filter(group -> group.role == Role.OWN).forEach(group -> outcomes.add(group, row -> true));
        return outcomes;
    }

    /** How those of the known rows turned out that {@code reached} accepts. */
    Outcomes outcomes(IntPredicate reached) {
        Outcomes outcomes = new Outcomes();
        groups.stream().filter(group -> group.role != Role.UNKNOWN).forEach(group -> outcomes.add(group, reached));
        return outcomes;
    }

    /** The listed rows that {@code reached} accepts and whose margin is at least the given one. */
    BitSet rowsFrom(double margin, IntPredicate reached) {
        BitSet rows = new BitSet();
        for (Group group : groups) {
            for (int entry = 0; entry < group.rows.length; entry++) {
                if (group.margins[entry] >= margin && reached.test(group.rows[entry])) {
                    rows.set(group.rows[entry]);
                }
            }
        }
        return rows;
    }

    /** These rows with {@code factor} times the margins of {@code other}, which lists the same rows, added. */
    HeldOut plus(double factor, HeldOut other) {
        return with(index -> {
            float[] own = groups.get(index).margins;
            float[] added = other.groups.get(index).margins;
            return entry -> own[entry] + factor * added[entry];
        });
    }

    /** These rows with other margins, given by group and entry. */
    HeldOut with(IntFunction<IntToDoubleFunction> margins) {
        List<Group> changed = new ArrayList<>();
        for (Group group : groups) {
            IntToDoubleFunction margin = margins.apply(changed.size());
            float[] own = new float[group.rows.length];
            for (int entry = 0; entry < own.length; entry++) {
                own[entry] = (float) margin.applyAsDouble(entry);
            }
            changed.add(new Group(group.role, group.positive, group.rows, own, group.weights, group.exact));
        }
        return new HeldOut(changed, positiveWeight, learner, complete, standsFor, positives);
    }
}
