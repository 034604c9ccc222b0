package mlfs.learning.adaptation;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.learning.Predictions;
import mlfs.learning.Predictor;
import mlfs.selection.Ranking;

/**
 * One model for all labels, which takes them as flat.
 *
 * @param global its features, which it sees in file order
 * @param constantLabels those with nothing to learn, rising
 */
public record JointPredictor(JointModel model, Ranking global, int[] constantLabels) implements Predictor {
    @Override
    public Answers read(Dataset rows, Job job) {
        return (from, to, calibrated) -> {
            List<Column> columns = Predictor.slice(rows, global.columns(), from, to);
            Predictions own = new Predictions(model.confidences(columns, to - from, job), to - from);
            return calibrated ? own.takenAsProbabilities() : own;
        };
    }

    @Override
    public Ranking features(int label) {
        return Arrays.binarySearch(constantLabels, label) >= 0 ? Ranking.NONE : global;
    }

    @Override
    public BitSet usedFeatures() {
        BitSet used = new BitSet();
        IntStream.of(global.features()).forEach(used::set);
        return used;
    }
}
