package mlfs.learning.tuning;

import mlfs.learning.Estimate;
import mlfs.learning.NodeScores;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Selection;

/**
 * What tuning gives.
 *
 * @param selection its data is what the nodes index, in which the terms of a text may have been made again
 * @param weighting what is done to rows before they are scored, or null
 * @param thresholds as calibrated probabilities, in a hierarchy given the label's parents
 */
public record TunedFit(
        Selection selection, Weighting weighting, NodeScores scores, Thresholds thresholds, Estimate estimate) {}
