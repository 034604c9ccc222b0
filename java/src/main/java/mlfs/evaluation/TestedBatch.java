package mlfs.evaluation;

import mlfs.learning.Model;
import mlfs.learning.Predictions;

/**
 * Some predictions, on their way to being measured.
 *
 * @param fold the fold that tested them, from 0
 * @param rows where each of their rows stands in {@link Experiment#predicted}
 */
public record TestedBatch(int fold, Model model, int[] rows, Predictions predictions) {}
