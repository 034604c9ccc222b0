package mlfs.learning.subsets;

import java.util.List;
import java.util.Map;

/** A label's most probable terms, with their weights and what speaks against each.
 *
 * @param logOdds those of these terms against none
 */
record Subset(List<Term> terms, Map<Term, double[]> weights, Map<Term, Doubt> doubts, double logOdds) {
    static final Subset EMPTY = new Subset(List.of(), Map.of(), Map.of(), 0);
}
