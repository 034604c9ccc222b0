package mlfs.learning.tuning.panel;

/**
 * Input columns that a panel can take in one step: a single one, a pair, or a group that is paid for once.
 *
 * @param regressors those that stand for the columns, the most telling first
 * @param among the number of regressors that those were picked from, which raises what chance gives them
 */
record Offer(int[] columns, int[] regressors, int among) {}
