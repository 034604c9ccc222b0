/**
 * {@code --budget}: a linear model whose labels share a number of features. Each label screens its candidates, an
 * elastic net shortlists them under one penalty for all labels, the budget goes to the weights that gain most, and
 * those are fitted again. The cost of a label follows the cells of its own rows and candidates, never all rows.
 */
package mlfs.learning.budget;
