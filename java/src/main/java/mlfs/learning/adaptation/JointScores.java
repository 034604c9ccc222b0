package mlfs.learning.adaptation;

import java.io.Reader;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.learning.LabelScores;
import mlfs.selection.Ranking;

/**
 * One model for all labels, which takes them as flat.
 *
 * @param global its features, which it sees in file order
 * @param constantLabels those with nothing to learn, rising
 */
public record JointScores(JointModel model, Ranking global, int[] constantLabels) implements LabelScores {
    @Override
    public Reader read(Dataset rows, Job job) {
        return (from, to) -> LabelScores.byRow(
                model.confidences(LabelScores.slice(rows, global.columns(), from, to), to - from, job), to - from);
    }

    @Override
    public JointScores renumbered(int featureCount, IntUnaryOperator moved) {
        return new JointScores(model, global.renumbered(moved), constantLabels);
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
