package mlfs.learning;

import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.SparseRows;
import mlfs.learning.decision.Competition;
import mlfs.learning.decision.Decision;
import mlfs.learning.decision.HierarchyPaths;
import mlfs.learning.decision.PathRule;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Ranking;

/** A binary model for each label: binary relevance, a local classifier per node, or a chain. */
public final class NodePredictor implements Predictor {
    /** Enough rows that a thread's start is worth it, and few enough that all threads get some. */
    private static final int CELLS_PER_TASK = 1 << 15;

    private final List<Node> nodes;
    private final Hierarchy hierarchy;
    private final PathRule pathRule;
    private final int featureCount;
    private final int[] chain;
    private final Weighting weighting;
    private final Competition competition;
    private final int[] varied;
    private final double[] thresholds;
    private final BitSet used;
    private final HierarchyPaths paths;
    private final boolean linear;
    private LabelIndex index;

    /**
     * @param nodes by label
     * @param hierarchy the labels, flat unless a node is to depend on its parents
     * @param chain the labels in the order of their links, or null if they do not depend on each other
     * @param weighting what is done to the rows before the nodes see them, or null
     * @param competition how the labels' probabilities bear on each other, or null
     */
    public NodePredictor(
            List<Node> nodes,
            Hierarchy hierarchy,
            PathRule pathRule,
            int featureCount,
            int[] chain,
            Weighting weighting,
            Competition competition) {
        this.nodes = nodes;
        this.hierarchy = hierarchy;
        this.pathRule = pathRule;
        this.featureCount = featureCount;
        this.chain = chain;
        this.weighting = weighting;
        this.competition = competition;
        varied = IntStream.range(0, nodes.size())
                .filter(label -> !(nodes.get(label).model() instanceof ConstantModel))
                .toArray();
        thresholds = nodes.stream().mapToDouble(Node::threshold).toArray();
        BitSet read = weighting == null ? new BitSet() : weighting.usedFeatures();
        nodes.forEach(node -> IntStream.of(node.features().features()).forEach(read::set));
        used = read.get(0, featureCount);
        paths = hierarchy.isFlat() ? null : new HierarchyPaths(hierarchy);
        linear = LabelIndex.suits(nodes);
    }

    @Override
    public Answers read(Dataset given, Job job) {
        Dataset rows = weighting == null ? given : weighting.apply(given, job);
        if (!linear || chain != null) {
            return (from, to, calibrated) -> {
                double[][] byRow = Predictions.transposed(byLabel(rows, from, to, job), to - from);
                return decide(row -> byRow[row], to - from, calibrated, job);
            };
        }
        LabelIndex labels = index();
        SparseRows cells = SparseRows.of(
                IntStream.range(0, featureCount)
                        .mapToObj(feature -> used.get(feature) ? rows.features().get(feature) : Column.EMPTY)
                        .toList(),
                rows.rowCount());
        Queue<double[]> spares = new ConcurrentLinkedQueue<>();
        return new Answers() {
            @Override
            public Predictions between(int from, int to, boolean calibrated) {
                return decide(
                        row -> labels.probabilities(cells, from + row, spares.poll()), to - from, calibrated, job);
            }

            @Override
            public void recycle(Predictions spent) {
                IntStream.range(0, spent.rowCount()).mapToObj(spent::row).forEach(spares::add);
            }
        };
    }

    private synchronized LabelIndex index() {
        if (index == null) {
            index = new LabelIndex(nodes, featureCount);
        }
        return index;
    }

    /** The nodes' own probabilities by label and row, from one model after another. */
    private double[][] byLabel(Dataset rows, int from, int to, Job job) {
        int[] features = used.stream().toArray();
        List<Column> sliced = Predictor.slice(rows, features, from, to);
        Column[] columns = new Column[featureCount + nodes.size()];
        IntStream.range(0, features.length).forEach(place -> columns[features[place]] = sliced.get(place));
        IntFunction<double[]> own = label -> nodes.get(label)
                .model()
                .probabilities(
                        IntStream.of(features(label).columns())
                                .mapToObj(i -> columns[i])
                                .toList(),
                        to - from);
        if (chain == null) {
            return job.map(nodes.size(), own).toArray(double[][]::new);
        }
        double[][] byLabel = new double[nodes.size()][];
        for (int label : chain) {
            job.checkCancelled();
            byLabel[label] = own.apply(label);
            columns[featureCount + label] = Column.ones(IntStream.range(0, to - from)
                    .filter(row -> byLabel[label][row] >= thresholds[label])
                    .toArray());
        }
        return byLabel;
    }

    private Predictions decide(IntFunction<double[]> own, int rowCount, boolean calibrated, Job job) {
        double[][] confidences = new double[rowCount][];
        double[][] probabilities = new double[rowCount][];
        int step = Math.max(1, CELLS_PER_TASK / nodes.size());
        job.forEachRun(rowCount, step, row -> {
            confidences[row] = own.apply(row);
            probabilities[row] = decide(confidences[row], calibrated);
        });
        return new Predictions(confidences, calibrated ? probabilities : null, nodes.size());
    }

    /** Turns one row's own probabilities into confidences, in place. It gives the true ones if they are asked for. */
    private double[] decide(double[] row, boolean calibrated) {
        if (competition != null) {
            competition.apply(row, varied);
        }
        boolean multiplied = paths != null && pathRule == PathRule.PRODUCT;
        double[] whole = calibrated || multiplied ? trueProbabilities(row) : null;
        for (int label = 0; label < row.length; label++) {
            row[label] = Decision.rescale(row[label], thresholds[label]);
        }
        if (paths != null) {
            paths.cap(row);
        }
        for (int label = 0; multiplied && label < row.length; label++) {
            row[label] = HierarchyPaths.confidence(whole[label], row[label] >= 0.5);
        }
        return calibrated ? whole : null;
    }

    private double[] trueProbabilities(double[] row) {
        double[] own = new double[row.length];
        for (int label = 0; label < row.length; label++) {
            own[label] = nodes.get(label).calibrated(row[label]);
        }
        return paths == null ? own : paths.whole(own, pathRule);
    }

    @Override
    public Ranking features(int label) {
        return nodes.get(label).features();
    }

    @Override
    public BitSet usedFeatures() {
        return (BitSet) used.clone();
    }

    @Override
    public Predictor forPredicting(Job job) {
        if (linear) {
            return this;
        }
        return withNodes(job.map(nodes.size(), label -> {
            Node node = nodes.get(label);
            return node.with(node.features(), node.model().forPredicting());
        }));
    }

    public NodePredictor withNodes(List<Node> changed) {
        return new NodePredictor(changed, hierarchy, pathRule, featureCount, chain, weighting, competition);
    }

    /** The same predictor on the rising features {@code kept}. {@code moved} gives each old index its new one. */
    NodePredictor keeping(int[] kept, IntUnaryOperator moved) {
        List<Node> renumbered = nodes.stream()
                .map(node -> node.with(
                        new Ranking(
                                IntStream.of(node.features().features())
                                        .map(moved)
                                        .toArray(),
                                node.features().scores()),
                        node.model()))
                .toList();
        Weighting own = weighting == null ? null : weighting.keeping(kept);
        return new NodePredictor(renumbered, hierarchy, pathRule, kept.length, chain, own, competition);
    }

    public List<Node> nodes() {
        return nodes;
    }

    public Hierarchy hierarchy() {
        return hierarchy;
    }

    public PathRule pathRule() {
        return pathRule;
    }

    public int[] chain() {
        return chain;
    }

    public Weighting weighting() {
        return weighting;
    }

    public Competition competition() {
        return competition;
    }
}
