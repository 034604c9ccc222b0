/** Choices made by cross-validation within the training rows. Internal. */
package mlfs.learning.tuning;
