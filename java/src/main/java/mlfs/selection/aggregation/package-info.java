/** The ways in which the labels' own rankings become one global set. Internal. */
package mlfs.selection.aggregation;
