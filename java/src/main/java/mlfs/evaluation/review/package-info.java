/** The rows that a person should look at: those worth labelling next, and those that seem mislabelled. */
package mlfs.evaluation.review;
