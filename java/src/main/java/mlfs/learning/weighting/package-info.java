/** What is done to rows before a linear model sees them. Internal. */
package mlfs.learning.weighting;
