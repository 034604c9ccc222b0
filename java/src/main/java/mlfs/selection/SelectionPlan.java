package mlfs.selection;

import mlfs.data.Hierarchy;

/**
 * How features are ranked, and for which binary problems. It says nothing of how many are kept.
 *
 * @param binarize whether numeric features are scored as zero or non-zero
 * @param method null for the one that suits the labels
 * @param order a chain's labels, comma-separated, or {@code frequency} or {@code random}; null for column order
 */
public record SelectionPlan(
        Scorer scorer,
        boolean binarize,
        Scope scope,
        Aggregation aggregation,
        Method method,
        Negatives negatives,
        String order,
        int seed) {
    /** The scope is the global one where the method or the scorer has no other. */
    public SelectionPlan {
        scope = scorer.isGlobal() || method != null && method.isAdaptation() ? Scope.GLOBAL : scope;
    }

    /** Each label's own features by information gain. */
    public static SelectionPlan local(int seed) {
        return new SelectionPlan(
                Scorer.parse("infogain"), false, Scope.LOCAL, Aggregation.MEAN, null, Negatives.SIBLINGS, null, seed);
    }

    /** The method asked for, else the one that suits the labels. */
    public Method methodFor(Hierarchy labels) {
        if (method != null) {
            return method;
        }
        return labels.isFlat() ? Method.BR : Method.LCN;
    }

    /** Whether a node trains only on the rows that have its parents. */
    public boolean trainsUnderParents(Hierarchy labels) {
        return methodFor(labels) == Method.LCN && negatives == Negatives.SIBLINGS && !labels.isFlat();
    }

    SelectionPlan withScorer(Scorer other) {
        return new SelectionPlan(other, binarize, scope, aggregation, method, negatives, order, seed);
    }

    public SelectionPlan withScope(Scope other) {
        return new SelectionPlan(scorer, binarize, other, aggregation, method, negatives, order, seed);
    }

    public SelectionPlan withMethod(Method other) {
        return new SelectionPlan(scorer, binarize, scope, aggregation, other, negatives, order, seed);
    }

    public SelectionPlan binarized() {
        return new SelectionPlan(scorer, true, scope, aggregation, method, negatives, order, seed);
    }
}
