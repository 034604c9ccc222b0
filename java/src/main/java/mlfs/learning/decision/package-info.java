/** From probabilities to the labels that a row gets. Internal. */
package mlfs.learning.decision;
