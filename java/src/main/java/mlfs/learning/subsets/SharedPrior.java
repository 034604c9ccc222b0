package mlfs.learning.subsets;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import mlfs.data.RowSets;
import mlfs.selection.Problem;

/**
 * Lets the labels inform each other. A label draws some share of its variables from those that matter to the other
 * labels, and the rest from all. The share is estimated from what each label found alone, so it is small where the
 * labels have nothing in common.
 */
final class SharedPrior {
    private static final int STEPS = 30;

    /** A variable that matters to more labels than this does not owe that to their being alike. */
    private static final int MOST_LABELS_COMPARED = 20;

    private final List<Problem> problems;
    private final int rows;
    private final int variables;

    /** By label, the probability of each variable that it found or could not rule out. */
    private final List<Map<Integer, Double>> found = new ArrayList<>();

    private final Map<Integer, List<Integer>> holders = new HashMap<>();
    private final double[] mass;
    private final int[] sizes;
    private double total;
    private double share = 0.5;

    SharedPrior(List<Subset> alone, List<Problem> problems, int rows, int variables) {
        this.problems = problems;
        this.rows = rows;
        this.variables = variables;
        mass = new double[variables];
        sizes = alone.stream().mapToInt(subset -> subset.terms().size()).toArray();
        for (Subset subset : alone) {
            Map<Integer, Double> own = new HashMap<>();
            for (Term term : subset.terms()) {
                Doubt doubt = subset.doubts().get(term);
                own.merge(term.variable(), doubt.certainty(), Math::max);
                doubt.rivals()
                        .forEach((rival, odds) ->
                                own.merge(rival.variable(), doubt.certainty() * Math.exp(odds), Math::max));
            }
            own.forEach((variable, probability) -> {
                holders.computeIfAbsent(variable, any -> new ArrayList<>()).add(found.size());
                mass[variable] += probability;
                total += probability;
            });
            found.add(own);
        }
        estimateShare();
    }

    /** By expectation and maximisation. Two findings that nobody shares are added, so that it stays below 1. */
    private void estimateShare() {
        List<double[]> findings = new ArrayList<>();
        for (int label = 0; label < found.size(); label++) {
            IntToDoubleFunction ratio = ratios(label);
            found.get(label)
                    .forEach((variable, probability) ->
                            findings.add(new double[] {probability, ratio.applyAsDouble(variable)}));
        }
        for (int step = 0; step < STEPS; step++) {
            double shared = 0;
            for (double[] finding : findings) {
                shared += finding[0] * share * finding[1] / (share * finding[1] + 1 - share);
            }
            share = shared / (total + 2);
        }
    }

    /** Whether the labels share enough to be worth a second search. */
    boolean matters() {
        return share * total >= 1;
    }

    /** By variable, the log of its prior odds for the label over those that it would have alone. */
    IntToDoubleFunction logLifts(int label) {
        IntToDoubleFunction ratio = ratios(label);
        // However many labels need a variable, this one's own rows must speak for it.
        double most = Math.max(1, variables / (2.0 * sizes[label] + 4));
        return variable -> Math.log(Math.min(most, 1 - share + share * ratio.applyAsDouble(variable)));
    }

    /** A variable's share of the other labels' findings, over its share of all variables. */
    private IntToDoubleFunction ratios(int label) {
        Map<Integer, Double> own = found.get(label);
        double others =
                total - own.values().stream().mapToDouble(Double::doubleValue).sum();
        Map<Integer, Double> independence = new HashMap<>();
        return variable -> {
            double sum = Math.max(0, mass[variable] - own.getOrDefault(variable, 0.0));
            if (own.containsKey(variable) && holders.get(variable).size() <= MOST_LABELS_COMPARED) {
                // Two labels that are alike would count the same accident twice.
                sum = holders.get(variable).stream()
                        .filter(other -> other != label)
                        .mapToDouble(other -> found.get(other).get(variable)
                                * independence.computeIfAbsent(other, key -> 1 - likeness(label, key)))
                        .sum();
            }
            return (sum * variables + 1) / (others + 1);
        };
    }

    /** The size of two labels' correlation. It is 0 for nodes on different rows, whose likelihoods multiply. */
    private double likeness(int label, int other) {
        Problem first = problems.get(label);
        Problem second = problems.get(other);
        double count = first.rows() == null ? rows : first.rows().length;
        if (IntStream.of(label, other).anyMatch(one -> isAbove(problems.get(one), problems.get(label + other - one)))) {
            return 0;
        }
        double one = first.positives().length / count;
        double two = second.positives().length / (double) (second.rows() == null ? rows : second.rows().length);
        double both = RowSets.intersection(first.positives(), second.positives()).length / count;
        return Math.min(1, Math.abs(both - one * two) / Math.sqrt(one * (1 - one) * two * (1 - two)));
    }

    private static boolean isAbove(Problem upper, Problem lower) {
        return lower.rows() != null && RowSets.difference(lower.rows(), upper.positives()).length == 0;
    }
}
