/** Chooses the few input columns that serve all labels, within a limit on their number or their price. Internal. */
package mlfs.learning.tuning.panel;
