package mlfs.io.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.BinaryModel;
import mlfs.learning.ConstantModel;
import mlfs.learning.Node;
import mlfs.learning.NodePredictor;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.tuning.LabelCompetition;
import mlfs.learning.weighting.TfIdf;
import mlfs.learning.weka.WekaModel;
import mlfs.selection.Ranking;
import weka.core.Instances;

/** Stores a binary model for each label: {@code FOLDER/N.json}, and for a Weka classifier {@code FOLDER/N.model}. */
final class NodeCodec {
    static final String KIND = "nodes";

    /** A node's numbers. Without a ranking it has the global set. */
    record Numbers(Manifest.Ranked ranking, Double probability, Double bias, double[][] weights, double[] missing) {}

    record Weighting(double[] idf, Double length) {}

    private final String folder;
    private final Schema schema;
    private final Ranking global;

    NodeCodec(String folder, Schema schema, Ranking global) {
        this.folder = folder;
        this.schema = schema;
        this.global = global;
    }

    Manifest.Part write(NodePredictor predictor, ArchiveWriter archive) throws IOException {
        List<Manifest.Node> nodes = new ArrayList<>();
        for (Node node : predictor.nodes()) {
            String kind = write(node, folder + "/" + nodes.size(), archive);
            Double cost = Double.isNaN(node.cost()) ? null : node.cost();
            nodes.add(new Manifest.Node(kind, node.threshold(), node.learner(), cost));
        }
        String weighting = null;
        if (predictor.weighting() != null) {
            weighting = folder + "/tf-idf.json";
            archive.json(
                    weighting,
                    new Weighting(
                            predictor.weighting().idf(), predictor.weighting().length()));
        }
        LabelCompetition rivalry = predictor.rivalry();
        Manifest.Rivals rivals = rivalry == null ? null : new Manifest.Rivals(rivalry.strength(), rivalry.usual());
        return new Manifest.Part(
                KIND, null, !predictor.hierarchy().isFlat(), predictor.chain(), weighting, rivals, nodes);
    }

    private String write(Node node, String name, ArchiveWriter archive) throws IOException {
        Ranking own = node.features();
        boolean shared = global != null
                && Arrays.equals(own.features(), global.features())
                && Arrays.equals(own.scores(), global.scores());
        Manifest.Ranked ranking = shared ? null : new Manifest.Ranked(own.features(), own.scores());
        if (node.model() instanceof ConstantModel constant) {
            archive.json(name + ".json", new Numbers(ranking, constant.probability(), null, null, null));
            return "constant";
        }
        if (node.model() instanceof LinearModel linear) {
            archive.json(name + ".json", new Numbers(ranking, null, linear.bias(), linear.weights(), linear.missing()));
            return "linear";
        }
        archive.json(name + ".json", new Numbers(ranking, null, null, null, null));
        archive.entry(name + ".model", out -> WekaOutput.write((WekaModel) node.model(), out));
        return "weka";
    }

    /** Reads a node for each of {@code labels}. */
    NodePredictor read(Manifest.Part part, Hierarchy labels, ArchiveReader archive, boolean trust) throws IOException {
        int features = schema.features().size();
        Refusal.unless(
                Checks.present(part.nodes(), "the list of nodes").size() == labels.size(),
                "it has " + part.nodes().size() + " nodes for " + labels.size() + " labels");
        TfIdf weighting = part.weighting() == null
                ? null
                : weighting(archive.json(part.weighting(), Weighting.class), features, part.weighting());
        int[] values = valueCounts(weighting, part.chain() == null ? 0 : labels.size());
        List<Node> nodes = new ArrayList<>();
        for (Manifest.Node node : part.nodes()) {
            nodes.add(read(node, folder + "/" + nodes.size(), values, archive, trust));
        }
        if (part.chain() != null) {
            checkChain(part.chain(), nodes);
        }
        boolean hierarchical = Checks.present(part.hierarchical(), "'hierarchical'");
        return new NodePredictor(
                nodes,
                hierarchical ? labels : Hierarchy.flat(labels.names()),
                features,
                part.chain(),
                weighting,
                part.rivalry() == null ? null : rivalry(part.rivalry()));
    }

    private static LabelCompetition rivalry(Manifest.Rivals stored) {
        return new LabelCompetition(
                Checks.finite(stored.strength(), "the rivalry's strength"),
                Checks.finite(stored.usual(), "the rivalry's usual level"));
    }

    private static TfIdf weighting(Weighting stored, int features, String entry) {
        return new TfIdf(
                Checks.finite(stored.idf(), features, entry), Checks.finite(stored.length(), entry + "'s length"));
    }

    /** For every column that a node may see, the number of its nominal values, or 0 if it is numeric. */
    private int[] valueCounts(TfIdf weighting, int links) {
        return IntStream.concat(
                        IntStream.range(0, schema.features().size())
                                .map(feature -> weighting != null && weighting.idf()[feature] != 0
                                        ? 0
                                        : schema.features()
                                                .get(feature)
                                                .values()
                                                .size()),
                        IntStream.range(0, links).map(link -> 2))
                .toArray();
    }

    private Node read(Manifest.Node node, String name, int[] values, ArchiveReader archive, boolean trust)
            throws IOException {
        Numbers numbers = archive.json(name + ".json", Numbers.class);
        Ranking ranking = numbers.ranking() == null && global != null
                ? global
                : Checks.ranking(numbers.ranking(), values.length, "the ranking of " + name);
        int[] own =
                IntStream.of(ranking.columns()).map(column -> values[column]).toArray();
        BinaryModel model =
                switch (Checks.present(node.kind(), "the kind of " + name)) {
                    case "constant" ->
                        new ConstantModel(Checks.probability(numbers.probability(), "the probability of " + name));
                    case "linear" -> linear(numbers, own, name);
                    case "weka" -> fitting(WekaInput.read(archive, name + ".model", trust), own, name);
                    default -> throw Refusal.damaged(name + " is of the unknown kind '" + node.kind() + "'");
                };
        return new Node(
                ranking,
                model,
                Checks.probability(node.threshold(), "the threshold of " + name),
                node.learner(),
                node.cost() == null ? Double.NaN : node.cost());
    }

    private static LinearModel linear(Numbers numbers, int[] values, String name) {
        String what = "a weight list of " + name;
        double[][] weights = Checks.present(numbers.weights(), what);
        Refusal.unless(weights.length == values.length, name + " does not have weights for each of its features");
        for (int place = 0; place < values.length; place++) {
            Checks.finite(weights[place], values[place] > 2 ? values[place] : 1, what);
        }
        return new LinearModel(
                Checks.finite(numbers.bias(), "the bias of " + name),
                weights,
                Checks.finite(numbers.missing(), values.length, what));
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
