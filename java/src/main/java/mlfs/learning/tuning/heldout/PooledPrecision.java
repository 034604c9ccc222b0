package mlfs.learning.tuning.heldout;

import java.util.List;
import mlfs.data.Hierarchy;
import mlfs.learning.tuning.heldout.HeldOut.Group;
import mlfs.learning.tuning.heldout.HeldOut.Role;
import mlfs.selection.Selection;

/** The average precision of all held-out rows and labels pooled. */
final class PooledPrecision {
    private PooledPrecision() {}

    /** A constant label's entries are null. */
    static double of(Selection selection, List<HeldOut> labels, List<Calibration> calibrations) {
        Hierarchy hierarchy = selection.enforced();
        // For a parent, the probability of its whole path by row; null where that is 1 or is not known.
        float[][] paths = new float[labels.size()][];
        Outcomes pooled = new Outcomes();
        double positives = 0;
        for (int label : hierarchy.topDown()) {
            float[] above = null;
            for (int parent : hierarchy.parents(label)) {
                above = above == null ? paths[parent] : above;
            }
            HeldOut heldOut = labels.get(label);
            if (heldOut == null || heldOut.groups.isEmpty()) {
                paths[label] = above;
                continue;
            }
            boolean conditional = selection.problems().get(label).rows() != null;
            paths[label] = hierarchy.children(label).length == 0
                    ? null
                    : new float[selection.data().rowCount()];
            positives += heldOut.standsFor * heldOut.positiveWeight;
            for (Group group : heldOut.groups) {
                for (int entry = 0; entry < group.rows().length; entry++) {
                    int row = group.rows()[entry];
                    double own = calibrations.get(label).probability(group.margins()[entry]);
                    double whole = above == null ? own : conditional ? own * above[row] : Math.min(own, above[row]);
                    if (paths[label] != null) {
                        paths[label][row] = (float) whole;
                    }
                    double weight = group.role() == Role.UNKNOWN ? 0 : heldOut.standsFor * group.weights()[entry];
                    pooled.add(Math.log(whole / (1 - whole)), weight, group.positive() ? weight : 0);
                }
            }
        }
        double hits = 0;
        double taken = 0;
        double area = 0;
        for (int bin = Outcomes.BINS - 1; bin >= 0; bin--) {
            hits += pooled.positives[bin];
            taken += pooled.totals[bin];
            area += pooled.positives[bin] > 0 ? pooled.positives[bin] / positives * hits / taken : 0;
        }
        return area;
    }
}
