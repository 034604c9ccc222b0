/** What labels are called, as evidence of their features. Internal. */
package mlfs.learning.tuning.names;
