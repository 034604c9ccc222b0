/** What held-out margins decide: calibration, the competition of labels, and thresholds. Internal. */
package mlfs.learning.tuning.heldout;
