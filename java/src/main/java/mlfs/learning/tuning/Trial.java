package mlfs.learning.tuning;

import java.util.function.Supplier;
import mlfs.learning.Node;
import mlfs.learning.tuning.heldout.HeldOut;

/**
 * One way to learn a label.
 *
 * @param heldOut how it did in the inner folds
 * @param fit fits it on all rows, without a calibration
 */
public record Trial(HeldOut heldOut, Supplier<Node> fit) {
    double loss() {
        return heldOut.loss();
    }
}
