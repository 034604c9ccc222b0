package mlfs.learning.subsets;

import java.util.List;
import mlfs.learning.Effect;

/**
 * A feature for which there is evidence.
 *
 * @param certainty the posterior probability that this very feature belongs to the label's model, given its others
 * @param size the change in log odds for one standard deviation of the term
 * @param signed false for a shape that neither rises nor falls, whose size is positive
 * @param standIns those that could take its place, likeliest first
 */
public record Finding(
        String feature, Effect effect, double certainty, double size, boolean signed, List<StandIn> standIns) {

    /** {@code certainty} is the probability that it belongs there instead. */
    public record StandIn(String feature, double certainty) {}
}
