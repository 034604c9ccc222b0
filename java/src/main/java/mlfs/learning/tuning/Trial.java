package mlfs.learning.tuning;

import mlfs.learning.Learner;
import mlfs.learning.tuning.heldout.HeldOut;

/**
 * One way to learn a label, and how it did in the inner cross-validation.
 *
 * @param cost a linear learner's C; NaN for any other
 * @param loss the held-out log-loss once calibrated
 */
record Trial(Learner learner, int k, double cost, HeldOut heldOut, double loss) {}
