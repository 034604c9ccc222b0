package mlfs.io.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.BinaryModel;
import mlfs.learning.Chain;
import mlfs.learning.ConstantModel;
import mlfs.learning.Node;
import mlfs.learning.NodeScores;
import mlfs.learning.decision.Competition;
import mlfs.learning.decision.HierarchyPaths;
import mlfs.learning.decision.PathRule;
import mlfs.learning.decision.PlattScaling;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.linear.Trees;
import mlfs.learning.weka.WekaModel;
import mlfs.selection.Ranking;
import weka.core.Instances;

/** Stores a binary model for each label: numbers in {@link NodeArrays}, a Weka classifier in {@code FOLDER/N.model}. */
final class NodeCodec {
    static final String KIND = "nodes";
    static final String LINEAR = "linear";
    private static final String CONSTANT = "constant";
    private static final String WEKA = "weka";
    static final List<String> KINDS = List.of(CONSTANT, LINEAR, WEKA);

    private final String folder;
    private final Schema schema;
    private final Manifest.Part part;
    private final Ranking global;
    private final int format;

    NodeCodec(String folder, Schema schema, Manifest.Part part, int format) {
        this.folder = folder;
        this.schema = schema;
        this.part = part;
        global = Checks.global(part, schema);
        this.format = format;
    }

    static Manifest.Part write(NodeScores scores, String folder, ArchiveWriter archive) throws IOException {
        List<Manifest.Node> nodes = new ArrayList<>();
        List<NodeNumbers> numbers = new ArrayList<>();
        for (Node node : scores.nodes()) {
            Manifest.Ranked ranking = Manifest.Ranked.of(node.features());
            String kind;
            Boolean hasTrees = null;
            if (node.model() instanceof ConstantModel constant) {
                kind = CONSTANT;
                numbers.add(new NodeNumbers(ranking, constant.probability(), null, null, null, null));
            } else if (node.model() instanceof LinearModel linear) {
                kind = LINEAR;
                numbers.add(new NodeNumbers(
                        ranking, null, linear.bias(), linear.weights(), linear.missing(), linear.knots()));
                if (linear.trees() != null) {
                    hasTrees = true;
                    TreesCodec.write(linear.trees(), folder + "/" + nodes.size(), archive);
                }
            } else if (node.model() instanceof WekaModel weka) {
                kind = WEKA;
                numbers.add(new NodeNumbers(ranking, null, null, null, null, null));
                archive.entry(folder + "/" + nodes.size() + ".model", out -> WekaOutput.write(weka, out));
            } else {
                throw new Refusal("its learner " + node.learner() + " is neither one of ours nor one of Weka's.");
            }
            Double cost = Double.isNaN(node.cost()) ? null : node.cost();
            double[] scaling = node.scaling() == null
                    ? null
                    : new double[] {node.scaling().slope(), node.scaling().intercept()};
            nodes.add(new Manifest.Node(kind, node.learner(), cost, scaling, hasTrees));
        }
        NodeArrays.write(numbers, folder, archive);
        Competition competition = scores.competition();
        HierarchyPaths paths = scores.paths();
        Chain chain = scores.chain();
        return new Manifest.Part(
                KIND,
                Manifest.Ranked.of(scores.global()),
                null,
                scores.areProbabilities(),
                paths != null,
                paths != null && paths.rule() == PathRule.PRODUCT,
                chain == null ? null : chain.order(),
                chain == null ? null : chain.passedFrom(),
                competition == null ? null : new Manifest.Rivals(competition.strength(), competition.usual()),
                nodes);
    }

    /** Reads a node for each of {@code labels}. */
    NodeScores read(Hierarchy labels, ArchiveReader archive, boolean trust) throws IOException {
        int features = schema.features().size();
        Refusal.unless(
                Checks.present(part.nodes(), "the list of nodes").size() == labels.size(),
                "it has " + part.nodes().size() + " nodes for " + labels.size() + " labels");

        int[] values = valueCounts(part.chain() == null ? 0 : labels.size());
        List<NodeNumbers> numbers = numbers(part.nodes(), values, archive);
        List<Node> nodes = new ArrayList<>();
        for (Manifest.Node node : part.nodes()) {
            nodes.add(read(node, numbers.get(nodes.size()), folder + "/" + nodes.size(), values, archive, trust));
        }
        Chain chain = null;
        if (part.chain() != null) {
            checkChain(part.chain(), nodes);
            chain = new Chain(part.chain(), Checks.thresholds(part.passedFrom(), nodes.size(), "a link's threshold"));
        }
        boolean hierarchical = Checks.present(part.hierarchical(), "'hierarchical'") && !labels.isFlat();
        PathRule rule = Boolean.TRUE.equals(part.multiplies()) ? PathRule.PRODUCT : PathRule.MINIMUM;
        return new NodeScores(
                nodes,
                features,
                global,
                hierarchical ? new HierarchyPaths(labels, rule) : null,
                chain,
                part.competition() == null ? null : competition(part.competition()),
                !Boolean.FALSE.equals(part.probabilities()));
    }

    private static Competition competition(Manifest.Rivals stored) {
        return new Competition(
                Checks.finite(stored.strength(), "the competition's strength"),
                Checks.finite(stored.usual(), "the competition's usual level"));
    }

    private List<NodeNumbers> numbers(List<Manifest.Node> nodes, int[] values, ArchiveReader archive)
            throws IOException {
        if (format > 1) {
            return NodeArrays.read(
                    nodes, feature -> feature >= 0 && feature < values.length && values[feature] == 0, folder, archive);
        }
        List<NodeNumbers> numbers = new ArrayList<>();
        while (numbers.size() < nodes.size()) {
            numbers.add(archive.json(folder + "/" + numbers.size() + ".json", NodeNumbers.class));
        }
        return numbers;
    }

    /** For every column that a node may see, the number of its nominal values, or 0 if it is numeric. */
    private int[] valueCounts(int links) {
        return IntStream.concat(
                        schema.features().stream()
                                .mapToInt(feature -> feature.values().size()),
                        IntStream.range(0, links).map(link -> 2))
                .toArray();
    }

    private Node read(
            Manifest.Node node, NodeNumbers numbers, String name, int[] values, ArchiveReader archive, boolean trust)
            throws IOException {
        Ranking ranking = numbers.ranking() == null && global != null
                ? global
                : Checks.ranking(numbers.ranking(), values.length, "the ranking of " + name);
        int[] own =
                IntStream.of(ranking.columns()).map(column -> values[column]).toArray();
        BinaryModel model =
                switch (Checks.present(node.kind(), "the kind of " + name)) {
                    case CONSTANT ->
                        new ConstantModel(Checks.probability(numbers.probability(), "the probability of " + name));
                    case LINEAR ->
                        linear(
                                numbers,
                                own,
                                name,
                                Boolean.TRUE.equals(node.trees()) ? TreesCodec.read(name, own.length, archive) : null);
                    case WEKA -> fitting(WekaInput.read(archive, name + ".model", trust), own, name);
                    default -> throw Refusal.damaged(name + " is of the unknown kind '" + node.kind() + "'");
                };
        return new Node(
                ranking,
                model,
                node.learner(),
                node.cost() == null ? Double.NaN : node.cost(),
                node.scaling() == null ? null : scaling(Checks.finite(node.scaling(), 2, "the scaling of " + name)));
    }

    private static PlattScaling scaling(double[] line) {
        Refusal.unless(line[0] > 0, "a scaling does not rise");
        return new PlattScaling(line[0], line[1]);
    }

    private static LinearModel linear(NodeNumbers numbers, int[] values, String name, Trees trees) {
        String what = "a weight list of " + name;
        double[][] weights = Checks.present(numbers.weights(), what);
        Refusal.unless(weights.length == values.length, name + " does not have weights for each of its features");
        for (int place = 0; place < values.length; place++) {
            double[] knots = numbers.knots() == null ? null : numbers.knots()[place];
            Checks.finite(
                    weights[place],
                    knots != null ? Checks.knots(knots, name).length : values[place] > 2 ? values[place] : 1,
                    what);
        }
        return new LinearModel(
                Checks.finite(numbers.bias(), "the bias of " + name),
                weights,
                Checks.finite(numbers.missing(), values.length, what),
                numbers.knots(),
                trees);
    }

    private static WekaModel fitting(WekaModel model, int[] values, String name) {
        Instances header = model.header();
        Refusal.unless(
                header.numAttributes() == values.length + 1
                        && header.classIndex() == values.length
                        && header.numClasses() == 2
                        && IntStream.range(0, values.length)
                                .allMatch(place -> header.attribute(place).numValues() == values[place]),
                "the classifier of " + name + " was trained on other columns");
        return model;
    }

    private void checkChain(int[] chain, List<Node> nodes) {
        Checks.indexes(chain, nodes.size(), "the chain");
        Refusal.unless(chain.length == nodes.size(), "the chain leaves out a label");
        int features = schema.features().size();
        boolean[] earlier = new boolean[chain.length];
        for (int label : chain) {
            Refusal.unless(
                    IntStream.of(nodes.get(label).features().features())
                            .allMatch(feature -> feature < features || earlier[feature - features]),
                    "a link of the chain uses a later one");
            earlier[label] = true;
        }
    }
}
