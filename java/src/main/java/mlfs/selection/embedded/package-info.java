/** Selection by the weights of an L1-penalised logistic regression: its columns, its solver, and the lasso ranker. */
package mlfs.selection.embedded;
