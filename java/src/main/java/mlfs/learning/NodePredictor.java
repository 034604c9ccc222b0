package mlfs.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.learning.decision.Decision;
import mlfs.learning.tuning.LabelCompetition;
import mlfs.learning.weighting.TfIdf;
import mlfs.selection.Ranking;

/**
 * A binary model for each label: binary relevance, a local classifier per node, or a chain.
 *
 * @param nodes by label
 * @param hierarchy the labels, flat unless a node's confidence is to be capped by its parents'
 * @param chain the labels in the order of their links, or null if they do not depend on each other
 * @param weighting what is done to the rows before the nodes see them, or null
 * @param rivalry how the labels' probabilities bear on each other, or null
 */
public record NodePredictor(
        List<Node> nodes, Hierarchy hierarchy, int featureCount, int[] chain, TfIdf weighting, LabelCompetition rivalry)
        implements Predictor {

    @Override
    public double[][] confidences(Dataset rows, Job job) {
        List<Column> columns = new ArrayList<>((weighting == null ? rows : weighting.apply(rows)).features());
        double[][] confidences = new double[nodes.size()][];
        if (chain == null) {
            job.forEach(nodes.size(), label -> confidences[label] = probabilities(label, columns, rows.rowCount()));
            if (rivalry != null) {
                rivalry.apply(
                        IntStream.range(0, nodes.size())
                                .filter(label -> !(nodes.get(label).model() instanceof ConstantModel))
                                .mapToObj(label -> confidences[label])
                                .toList(),
                        job);
            }
            job.forEach(nodes.size(), label -> rescale(label, confidences[label]));
            capByParents(confidences, hierarchy);
            return confidences;
        }
        columns.addAll(Collections.nCopies(nodes.size(), Column.EMPTY));
        for (int label : chain) {
            job.checkCancelled();
            double[] own = probabilities(label, columns, rows.rowCount());
            rescale(label, own);
            columns.set(
                    featureCount + label,
                    Column.ones(IntStream.range(0, own.length)
                            .filter(row -> own[row] >= 0.5)
                            .toArray()));
            confidences[label] = own;
        }
        return confidences;
    }

    private double[] probabilities(int label, List<Column> columns, int rowCount) {
        Node node = nodes.get(label);
        return node.model()
                .probabilities(
                        IntStream.of(node.features().columns())
                                .mapToObj(columns::get)
                                .toList(),
                        rowCount);
    }

    private void rescale(int label, double[] probabilities) {
        double threshold = nodes.get(label).threshold();
        Arrays.setAll(probabilities, row -> Decision.rescale(probabilities[row], threshold));
    }

    /** Takes the minimum along every path, so that a child is never predicted without its parents. */
    static void capByParents(double[][] confidences, Hierarchy hierarchy) {
        for (int label : hierarchy.topDown()) {
            for (int parent : hierarchy.parents(label)) {
                for (int row = 0; row < confidences[label].length; row++) {
                    confidences[label][row] = Math.min(confidences[label][row], confidences[parent][row]);
                }
            }
        }
    }

    @Override
    public Ranking features(int label) {
        return nodes.get(label).features();
    }

    @Override
    public BitSet usedFeatures() {
        BitSet used = weighting == null ? new BitSet() : weighting.usedFeatures();
        nodes.forEach(node -> IntStream.of(node.features().features()).forEach(used::set));
        return used.get(0, featureCount);
    }

    @Override
    public Predictor forPredicting(Job job) {
        List<Node> copies = job.map(nodes.size(), label -> {
            Node node = nodes.get(label);
            return new Node(
                    node.features(), node.model().forPredicting(), node.threshold(), node.learner(), node.cost());
        });
        return new NodePredictor(copies, hierarchy, featureCount, chain, weighting, rivalry);
    }
}
