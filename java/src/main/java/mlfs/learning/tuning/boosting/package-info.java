/** Gradient-boosted trees, which the tuner blends into a label's linear model where a table follows rules. Internal. */
package mlfs.learning.tuning.boosting;
