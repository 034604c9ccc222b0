package mlfs.learning;

import java.io.Reader;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.SparseRows;
import mlfs.learning.decision.Competition;
import mlfs.learning.decision.HierarchyPaths;
import mlfs.learning.decision.PathRule;
import mlfs.learning.decision.PlattScaling;
import mlfs.learning.linear.LinearModel;
import mlfs.selection.Method;
import mlfs.selection.Negatives;
import mlfs.selection.Ranking;
import mlfs.selection.Selection;
import mlfs.selection.SelectionPlan;

/** A binary model for each label: binary relevance, a local classifier per node, or a chain. */
public final class NodeScores implements LabelScores {
    private final List<Node> nodes;
    private final int featureCount;
    private final Ranking global;
    private final HierarchyPaths paths;
    private final Chain chain;
    private final Competition competition;
    private final boolean probabilities;

    private final int[] varied;
    private final BitSet used;
    private final boolean linear;
    private final boolean hasTrees;

    // Most rows have none of a rare label's features, so the score of such a row is calibrated only once.

    private final double[] usual;
    private final double[] usualCalibrated;

    // The scalings by label, side by side for the processor's cache. Null if there are none, and NaN where one is not.
    private final double[] lines;

    private LabelIndex index;

    /**
     * @param nodes by label
     * @param global the one set of features for all labels, or null
     * @param paths null unless a node is to depend on its parents
     * @param chain null unless a node reads earlier labels
     * @param competition how the labels' probabilities bear on each other, or null
     * @param probabilities see {@link #areProbabilities}
     */
    public NodeScores(
            List<Node> nodes,
            int featureCount,
            Ranking global,
            HierarchyPaths paths,
            Chain chain,
            Competition competition,
            boolean probabilities) {
        this.nodes = nodes;
        this.featureCount = featureCount;
        this.global = global;
        this.paths = paths;
        this.chain = chain;
        this.competition = competition;
        this.probabilities = probabilities;
        varied = labelsWhere(node -> !(node.model() instanceof ConstantModel));
        BitSet read = new BitSet();
        nodes.forEach(node -> IntStream.of(node.features().features()).forEach(read::set));
        used = read.get(0, featureCount);
        linear = LabelIndex.suits(nodes);
        lines = nodes.stream().allMatch(node -> node.scaling() == null)
                ? null
                : nodes.stream()
                        .map(Node::scaling)
                        .flatMapToDouble(line -> line == null
                                ? DoubleStream.of(Double.NaN, 0)
                                : DoubleStream.of(line.slope(), line.intercept()))
                        .toArray();
        hasTrees = nodes.stream().anyMatch(node -> node.model() instanceof LinearModel own && own.trees() != null);
        usual = nodes.stream()
                .mapToDouble(node -> node.model() instanceof LinearModel own ? LinearModel.logistic(own.bias()) : 0)
                .toArray();
        usualCalibrated = IntStream.range(0, usual.length)
                .mapToDouble(label -> nodes.get(label).calibrated(usual[label]))
                .toArray();
    }

    /** The scores of a selection's problems, which are probabilities. {@code competition} may be null. */
    public static NodeScores of(Selection selection, SelectionPlan plan, List<Node> nodes, Competition competition) {
        return of(selection, plan, nodes, competition, true);
    }

    static NodeScores of(
            Selection selection, SelectionPlan plan, List<Node> nodes, Competition competition, boolean probabilities) {
        Dataset data = selection.data();
        boolean chained = selection.method() == Method.CHAIN;
        PathRule rule = plan.negatives() == Negatives.ALL ? PathRule.MINIMUM : PathRule.PRODUCT;
        return new NodeScores(
                nodes,
                data.featureCount() - (chained ? data.labelCount() : 0),
                selection.global(),
                selection.enforced().isFlat() ? null : new HierarchyPaths(data.hierarchy(), rule),
                chained ? Chain.of(selection.order()) : null,
                competition,
                probabilities);
    }

    private int[] labelsWhere(Predicate<Node> wanted) {
        return IntStream.range(0, nodes.size())
                .filter(label -> wanted.test(nodes.get(label)))
                .toArray();
    }

    @Override
    public Reader read(Dataset rows, Job job) {
        if (!linear || hasTrees || chain != null) {
            return (from, to) -> competing(LabelScores.byRow(byLabel(rows, from, to, job), to - from));
        }
        LabelIndex labels = index();
        SparseRows cells = SparseRows.of(
                IntStream.range(0, featureCount)
                        .mapToObj(feature -> used.get(feature) ? rows.features().get(feature) : Column.EMPTY)
                        .toList(),
                rows.rowCount());
        Queue<double[]> spares = new ConcurrentLinkedQueue<>();
        return new Reader() {
            @Override
            public IntFunction<double[]> between(int from, int to) {
                return competing(row -> labels.probabilities(cells, from + row, spares.poll()));
            }

            @Override
            public void recycle(double[] spent) {
                spares.add(spent);
            }
        };
    }

    private IntFunction<double[]> competing(IntFunction<double[]> own) {
        return competition == null
                ? own
                : row -> {
                    double[] scores = own.apply(row);
                    competition.apply(scores, varied);
                    return scores;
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
        List<Column> sliced = LabelScores.slice(rows, features, from, to);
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
        for (int label : chain.order()) {
            job.checkCancelled();
            byLabel[label] = own.apply(label);
            columns[featureCount + label] = Column.ones(IntStream.range(0, to - from)
                    .filter(row -> byLabel[label][row] >= chain.passedFrom()[label])
                    .toArray());
        }
        return byLabel;
    }

    @Override
    public void calibrate(double[] row) {
        if (lines == null) {
            return;
        }
        for (int label = 0; label < row.length; label++) {
            if (row[label] == usual[label]) {
                row[label] = usualCalibrated[label];
            } else if (!Double.isNaN(lines[2 * label])) {
                row[label] = PlattScaling.apply(lines[2 * label], lines[2 * label + 1], row[label]);
            }
        }
    }

    @Override
    public HierarchyPaths paths() {
        return paths;
    }

    @Override
    public boolean areProbabilities() {
        return probabilities;
    }

    @Override
    public Ranking features(int label) {
        return nodes.get(label).features();
    }

    @Override
    public Ranking global() {
        return global;
    }

    @Override
    public BitSet usedFeatures() {
        return (BitSet) used.clone();
    }

    @Override
    public NodeScores renumbered(int keptCount, IntUnaryOperator moved) {
        List<Node> changed = nodes.stream()
                .map(node -> node.with(node.features().renumbered(moved), node.model()))
                .toList();
        return new NodeScores(
                changed,
                keptCount,
                global == null ? null : global.renumbered(moved),
                paths,
                chain,
                competition,
                probabilities);
    }

    @Override
    public NodeScores forPredicting(Job job) {
        return linear
                ? this
                : withNodes(job.map(nodes.size(), label -> nodes.get(label)
                        .with(features(label), nodes.get(label).model().forPredicting())));
    }

    /** These scores with each binary model replaced in turn. */
    public NodeScores withBinaryModels(UnaryOperator<BinaryModel> replacement) {
        return withNodes(nodes.stream()
                .map(node -> node.with(node.features(), replacement.apply(node.model())))
                .toList());
    }

    private NodeScores withNodes(List<Node> changed) {
        return new NodeScores(changed, featureCount, global, paths, chain, competition, probabilities);
    }

    public List<Node> nodes() {
        return nodes;
    }

    /** Whether every node is linear or constant. */
    public boolean isLinear() {
        return linear;
    }

    public Chain chain() {
        return chain;
    }

    public Competition competition() {
        return competition;
    }
}
