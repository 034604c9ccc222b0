package mlfs.learning.adaptation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.learning.adaptation.MultiLabelTree.Fork;
import mlfs.learning.adaptation.MultiLabelTree.Leaf;
import mlfs.learning.adaptation.MultiLabelTree.TreeNode;
import mlfs.learning.adaptation.SplitSearch.Split;
import mlfs.selection.Problem;
import weka.classifiers.trees.j48.Stats;
import weka.core.Utils;

/**
 * Clare and King's multi-label C4.5. With one label it is J48 without subtree raising. It grows level by level and
 * never recurses, because trees over sparse words are very deep.
 */
public final class MlC45 {
    private static final float PRUNING_CONFIDENCE = 0.25f;

    /** J48's slack, in errors, when it compares a subtree with a leaf on the training rows and by its estimate. */
    private static final double COLLAPSE_SLACK = 1e-3;

    private static final double PRUNING_SLACK = 0.1;

    /** A nominal feature with values for this share of the rows is much like an id, and would inflate the average. */
    private static final double MANY_VALUES = 0.3;

    private MlC45() {}

    /** A node while the tree grows. Errors count wrong label cells, so pruning aims at Hamming loss. */
    private static final class Bud {
        private Dataset rows;

        /** The parent's until it has grown, since a label that none of its rows knows keeps that probability. */
        private Leaf leaf;

        private Split split;
        private List<Bud> children = List.of();
        private double errors;
        private double estimatedErrors;

        Bud(Dataset rows, Leaf inherited) {
            this.rows = rows;
            leaf = inherited;
        }
    }

    public static MultiLabelTree fit(Dataset data, Job job) {
        IntPredicate fewValues = feature -> data.feature(feature).values().size() < MANY_VALUES * data.rowCount();
        IntPredicate inAverage =
                IntStream.range(0, data.featureCount()).anyMatch(fewValues) ? fewValues : feature -> true;
        List<Bud> buds = new ArrayList<>(List.of(new Bud(data, new Leaf(new int[0], new double[0]))));
        for (int from = 0; from < buds.size(); ) {
            List<Bud> level = List.copyOf(buds.subList(from, buds.size()));
            job.forEach(level.size(), place -> grow(level.get(place), data, inAverage));
            from = buds.size();
            level.forEach(bud -> buds.addAll(bud.children));
        }
        for (int place = buds.size() - 1; place >= 0; place--) {
            prune(buds.get(place));
        }
        return new MultiLabelTree(data.labelCount(), flatten(buds.get(0)));
    }

    private static void grow(Bud bud, Dataset all, IntPredicate inAverage) {
        Dataset rows = bud.rows;
        bud.rows = null;
        List<Column> varying = summarise(bud, rows);
        Split split = new SplitSearch(rows, varying).best(inAverage);
        if (split != null) {
            double threshold = valueUpTo(split.threshold(), all.features().get(split.feature()), all.rowCount());
            double known = Utils.sum(split.weights());
            double[] shares = DoubleStream.of(split.weights())
                    .map(weight -> Math.max(0, Math.min(1, weight / known)))
                    .toArray();
            bud.split = new Split(split.feature(), threshold, shares, split.gain());
            bud.children = IntStream.range(0, shares.length)
                    .mapToObj(branch -> new Bud(branch(rows, bud.split, branch), bud.leaf))
                    .toList();
        }
    }

    /** Sets what the bud would be as a leaf, and returns the labels that vary in its rows. */
    private static List<Column> summarise(Bud bud, Dataset rows) {
        double[] probabilities = new double[rows.labelCount()];
        for (int place = 0; place < bud.leaf.labels().length; place++) {
            probabilities[bud.leaf.labels()[place]] = bud.leaf.probabilities()[place];
        }
        List<Column> varying = new ArrayList<>();
        double cells = 0;
        double total =
                Problem.weightOf(rows, IntStream.range(0, rows.rowCount()).toArray());
        for (int label = 0; label < probabilities.length; label++) {
            Column column = rows.labels().get(label);
            int[] unknown = column.missingRows();
            if (unknown.length < rows.rowCount()) {
                double positive = Problem.weightOf(rows, column.presentRows());
                double known = Math.max(positive, total - Problem.weightOf(rows, unknown));
                probabilities[label] = positive == 0 ? 0 : positive / known;
                cells += known;
                bud.errors += Math.min(positive, known - positive);
                if (Utils.gr(Math.min(positive, known - positive), 0)) {
                    varying.add(column);
                }
            }
        }
        int[] possible = IntStream.range(0, probabilities.length)
                .filter(label -> probabilities[label] > 0)
                .toArray();
        bud.leaf = new Leaf(
                possible,
                IntStream.of(possible)
                        .mapToDouble(label -> probabilities[label])
                        .toArray());
        bud.estimatedErrors =
                Utils.eq(cells, 0) ? 0 : bud.errors + Stats.addErrs(cells, bud.errors, PRUNING_CONFIDENCE);
        return varying;
    }

    /** C4.5 lowers a threshold to the nearest value that occurs in the training data. */
    private static double valueUpTo(double threshold, Column column, int rowCount) {
        return DoubleStream.concat(
                        IntStream.range(0, column.size()).mapToDouble(column::value),
                        column.size() < rowCount ? DoubleStream.of(0) : DoubleStream.empty())
                .filter(value -> value <= threshold)
                .max()
                .orElse(threshold);
    }

    /** The rows that take a branch. One with a missing cell takes all, each with that branch's share of its weight. */
    private static Dataset branch(Dataset rows, Split split, int branch) {
        Column tested = rows.features().get(split.feature());
        double[] shares = new double[rows.rowCount()];
        Arrays.fill(shares, MultiLabelTree.branch(0, split.threshold()) == branch ? 1 : 0);
        for (int entry = 0; entry < tested.size(); entry++) {
            double cell = tested.value(entry);
            shares[tested.rows()[entry]] = Double.isNaN(cell)
                    ? split.weights()[branch]
                    : MultiLabelTree.branch(cell, split.threshold()) == branch ? 1 : 0;
        }
        int[] kept =
                IntStream.range(0, shares.length).filter(row -> shares[row] > 0).toArray();
        return new Dataset(
                rows.name(),
                rows.schema(),
                kept.length,
                within(rows.features(), kept),
                within(rows.labels(), kept),
                IntStream.of(kept)
                        .mapToDouble(row -> rows.weight(row) * shares[row])
                        .toArray(),
                Map.of());
    }

    private static List<Column> within(List<Column> columns, int[] kept) {
        return columns.stream()
                .map(column -> column.size() == 0 ? column : column.within(kept))
                .toList();
    }

    /** Its children come first. Afterwards its errors are those of its unpruned subtree, as J48 compares them. */
    private static void prune(Bud bud) {
        if (bud.children.isEmpty()) {
            return;
        }
        double errors = bud.children.stream().mapToDouble(child -> child.errors).sum();
        double estimated = bud.children.stream()
                .mapToDouble(child -> child.estimatedErrors)
                .sum();
        if (errors >= bud.errors - COLLAPSE_SLACK || Utils.smOrEq(bud.estimatedErrors, estimated + PRUNING_SLACK)) {
            bud.children = List.of();
        } else {
            bud.estimatedErrors = estimated;
        }
        bud.errors = errors;
    }

    private static List<TreeNode> flatten(Bud root) {
        List<Bud> order = new ArrayList<>(List.of(root));
        List<TreeNode> nodes = new ArrayList<>();
        while (nodes.size() < order.size()) {
            Bud bud = order.get(nodes.size());
            nodes.add(
                    bud.children.isEmpty()
                            ? bud.leaf
                            : new Fork(bud.split.feature(), bud.split.threshold(), order.size(), bud.split.weights()));
            order.addAll(bud.children);
        }
        return nodes;
    }
}
