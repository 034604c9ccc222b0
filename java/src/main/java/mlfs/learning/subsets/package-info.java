/** Which features there is evidence for: a Bayesian search among the subsets of a logistic regression's terms. */
package mlfs.learning.subsets;
