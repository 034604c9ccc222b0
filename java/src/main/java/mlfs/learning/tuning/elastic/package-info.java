/**
 * The tuner's linear models: an elastic net for each label, on the columns and rows that tell most about it. Internal.
 */
package mlfs.learning.tuning.elastic;
