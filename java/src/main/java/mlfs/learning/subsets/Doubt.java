package mlfs.learning.subsets;

import java.util.Map;

/**
 * What else might be in a term's place, with the log odds of each against the term.
 *
 * @param nothing those of leaving the place empty
 */
record Doubt(double nothing, Map<Term, Double> rivals) {
    /** The probability of the term itself. */
    double certainty() {
        return 1 / (1 + Math.exp(nothing) + rivalOdds());
    }

    /** The probability of the term or a rival. */
    double probabilityOfAny() {
        return (1 + rivalOdds()) * certainty();
    }

    double rivalOdds() {
        return rivals.values().stream().mapToDouble(Math::exp).sum();
    }
}
