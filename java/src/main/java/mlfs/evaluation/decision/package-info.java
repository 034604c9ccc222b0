/** Changes how a trained model decides, without training it again. Internal. */
package mlfs.evaluation.decision;
