/** Counts the values of all features within some rows, at the cost of those rows' non-zero cells. Internal. */
package mlfs.selection.counting;
