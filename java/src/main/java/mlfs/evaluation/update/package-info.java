/** A model's next version: training it again, and holding it against the one that it is to replace. */
package mlfs.evaluation.update;
