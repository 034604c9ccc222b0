/** The HTML page of one evaluation: each label's curve, features and worst errors. Internal. */
package mlfs.evaluation.page;
