package mlfs.io.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.data.Schema;
import mlfs.learning.adaptation.BoostedStumps;
import mlfs.learning.adaptation.JointModel;
import mlfs.learning.adaptation.JointScores;
import mlfs.learning.adaptation.MlKnn;
import mlfs.learning.adaptation.MultiLabelTree;
import mlfs.selection.Ranking;

/** Stores a baseline's one model for all labels as plain numbers. Features count within the global set. */
final class JointCodec {
    private static final String ENTRY = "joint.json";

    /** Without values, all are 1. */
    record Cells(int[] rows, double[] values) {}

    record Neighbours(List<Cells> columns, int[][] labelsByRow, double[][] posteriors) {}

    /** A fork has the first four, but no threshold if its feature is nominal. A leaf has the last two. */
    record TreeNode(
            Integer feature,
            Double threshold,
            Integer firstChild,
            double[] shares,
            int[] labels,
            double[] probabilities) {}

    record Tree(List<TreeNode> nodes) {}

    record Stump(int feature, double value, double[][] votes) {}

    record Stumps(double[] offsets, List<Stump> stumps) {}

    private final List<Feature> features;
    private final int labels;

    private JointCodec(Schema schema, Ranking global) {
        features =
                IntStream.of(global.columns()).mapToObj(schema.features()::get).toList();
        labels = schema.labels().size();
    }

    static Manifest.Part write(JointScores scores, ArchiveWriter archive) throws IOException {
        String kind;
        if (scores.model() instanceof MlKnn model) {
            kind = "mlknn";
            List<Cells> columns = model.columns().stream()
                    .map(column -> new Cells(column.rows(), column.values()))
                    .toList();
            archive.json(ENTRY, new Neighbours(columns, model.labelsByRow(), model.posteriors()));
        } else if (scores.model() instanceof MultiLabelTree model) {
            kind = "ml-c45";
            archive.json(
                    ENTRY,
                    new Tree(model.nodes().stream().map(JointCodec::stored).toList()));
        } else {
            kind = "adaboost-mh";
            BoostedStumps model = (BoostedStumps) scores.model();
            List<Stump> stumps = model.stumps().stream()
                    .map(stump -> new Stump(stump.feature(), stump.value(), stump.votes()))
                    .toList();
            archive.json(ENTRY, new Stumps(model.offsets(), stumps));
        }
        return new Manifest.Part(
                kind,
                Manifest.Ranked.of(scores.global()),
                scores.constantLabels(),
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    private static TreeNode stored(MultiLabelTree.TreeNode node) {
        if (node instanceof MultiLabelTree.Fork fork) {
            Double threshold = Double.isNaN(fork.threshold()) ? null : fork.threshold();
            return new TreeNode(fork.feature(), threshold, fork.firstChild(), fork.shares(), null, null);
        }
        MultiLabelTree.Leaf leaf = (MultiLabelTree.Leaf) node;
        return new TreeNode(null, null, null, null, leaf.labels(), leaf.probabilities());
    }

    static JointScores read(Manifest.Part part, Schema schema, ArchiveReader archive) throws IOException {
        Ranking global = Checks.global(part, schema);
        JointCodec codec = new JointCodec(schema, Checks.present(global, "the global set"));
        JointModel model =
                switch (part.kind()) {
                    case "mlknn" -> codec.neighbours(archive.json(ENTRY, Neighbours.class));
                    case "ml-c45" -> codec.tree(archive.json(ENTRY, Tree.class));
                    case "adaboost-mh" -> codec.stumps(archive.json(ENTRY, Stumps.class));
                    default -> throw Refusal.damaged("its scores are of the unknown kind '" + part.kind() + "'");
                };
        return new JointScores(
                model, global, Checks.rising(part.constantLabels(), codec.labels, "the list of constant labels"));
    }

    private MlKnn neighbours(Neighbours stored) {
        int rowCount = Checks.present(stored.labelsByRow(), "the rows' labels").length;
        for (int[] own : stored.labelsByRow()) {
            Checks.rising(own, labels, "a row's label list");
        }
        Refusal.unless(
                Checks.present(stored.posteriors(), "the posteriors").length == labels
                        && Checks.present(stored.columns(), "the columns").size() == features.size(),
                ENTRY + " does not fit the labels and the global set");
        for (double[] own : stored.posteriors()) {
            int outcomes = Checks.present(stored.posteriors()[0], "a label's posterior").length;
            Refusal.unless(outcomes > 0 && outcomes <= Math.max(1, rowCount), "it has more neighbours than rows");
            Checks.probabilities(own, outcomes, "a label's posterior");
        }
        List<Column> columns = new ArrayList<>();
        for (Cells cells : stored.columns()) {
            Checks.rising(cells.rows(), rowCount, "a column");
            Refusal.unless(
                    cells.values() == null
                            || cells.values().length == cells.rows().length
                                    && DoubleStream.of(cells.values()).noneMatch(Double::isInfinite),
                    "a column's values do not fit its rows");
            columns.add(new Column(cells.rows(), cells.values()));
        }
        return new MlKnn(features, columns, stored.labelsByRow(), stored.posteriors());
    }

    /** Nodes are stored level by level, so each fork's children must start where those of the one before end. */
    private MultiLabelTree tree(Tree stored) {
        List<MultiLabelTree.TreeNode> nodes = new ArrayList<>();
        int reached = 1;
        for (TreeNode node : Checks.present(stored.nodes(), "the tree")) {
            Refusal.unless(nodes.size() < reached, "a node of the tree has no parent");
            if (node.feature() == null) {
                int[] own = Checks.rising(node.labels(), labels, "a leaf");
                nodes.add(
                        new MultiLabelTree.Leaf(own, Checks.probabilities(node.probabilities(), own.length, "a leaf")));
                continue;
            }
            Feature feature = feature(node.feature());
            int branches = feature.isNumeric() ? 2 : feature.values().size();
            Refusal.unless(
                    Checks.present(node.firstChild(), "a fork's first child") == reached,
                    "a fork's children are out of place");
            double threshold = feature.isNumeric() ? Checks.finite(node.threshold(), "a fork's threshold") : Double.NaN;
            nodes.add(new MultiLabelTree.Fork(
                    node.feature(), threshold, reached, Checks.probabilities(node.shares(), branches, "a fork")));
            reached += branches;
        }
        Refusal.unless(nodes.size() == reached, "the tree lacks nodes");
        return new MultiLabelTree(labels, nodes);
    }

    private BoostedStumps stumps(Stumps stored) {
        List<BoostedStumps.Stump> stumps = new ArrayList<>();
        for (Stump stump : Checks.present(stored.stumps(), "the list of stumps")) {
            Refusal.unless(
                    Checks.present(stump.votes(), "a stump's vote").length == BoostedStumps.Stump.ANSWERS,
                    "a stump does not vote on every answer");
            for (double[] votes : stump.votes()) {
                Checks.finite(votes, labels, "a stump's vote");
            }
            stumps.add(new BoostedStumps.Stump(
                    stump.feature(),
                    feature(stump.feature()).isNumeric(),
                    Checks.finite(stump.value(), "a stump's value"),
                    stump.votes()));
        }
        return new BoostedStumps(Checks.finite(stored.offsets(), labels, "the list of offsets"), stumps);
    }

    private Feature feature(int index) {
        Checks.indexes(new int[] {index}, features.size(), "a test of a feature");
        return features.get(index);
    }
}
