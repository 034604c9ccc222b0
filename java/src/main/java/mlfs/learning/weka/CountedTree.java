package mlfs.learning.weka;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.learning.DistinctRows;
import mlfs.learning.weka.TreeSplitSearch.Split;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.C45ModelSelection;
import weka.classifiers.trees.j48.C45PruneableClassifierTree;
import weka.classifiers.trees.j48.C45Split;
import weka.classifiers.trees.j48.ClassifierSplitModel;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.classifiers.trees.j48.Distribution;
import weka.classifiers.trees.j48.ModelSelection;
import weka.classifiers.trees.j48.NoSplit;
import weka.classifiers.trees.j48.Stats;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Grows and prunes J48's tree, with its default options, on columns. Weka copies every row at every node, and again
 * whenever it weighs raising a subtree. Without weights and missing cells every sum is a whole number, so the order of
 * the rows does not matter, and the tree is Weka's.
 */
final class CountedTree {
    private static final float CONFIDENCE = new J48().getConfidenceFactor();

    /** The smaller tree wins unless it is expected to make this many more errors. */
    private static final double SIMPLER_IS_WORTH = 0.1;

    /** With more features, too few rows are equal to pay for finding them. */
    private static final int MOST_TO_MERGE = 64;

    private static final class Node {
        private int[] rows;
        private int negatives;
        private int positives;

        // Both are null in a leaf.
        private Split split;
        private Node[] sons;
    }

    private final Dataset problem;
    private final int[] negativeWeight;
    private final int[] positiveWeight;
    private final TreeSplitSearch search;
    private final boolean[] takesSecond;

    private CountedTree(Dataset problem) {
        this.problem = problem;
        negativeWeight = new int[problem.rowCount()];
        positiveWeight = new int[problem.rowCount()];
        Arrays.setAll(negativeWeight, row -> (int) problem.weight(row));
        for (int row : problem.labels().get(0).rows()) {
            positiveWeight[row] = negativeWeight[row];
            negativeWeight[row] = 0;
        }
        search = new TreeSplitSearch(problem, negativeWeight, positiveWeight);
        takesSecond = new boolean[problem.rowCount()];
    }

    static boolean suits(Dataset problem) {
        for (int index = 0; index < problem.featureCount(); index++) {
            Feature feature = problem.feature(index);
            boolean hasMissing = problem.features().get(index).missingRows().length > 0;
            if (hasMissing || !feature.isNumeric() && feature.values().size() != 2) {
                return false;
            }
        }
        return problem.weights() == null;
    }

    /** Leaves {@code j48} as its own {@code buildClassifier} would, with nothing of ours inside. */
    static void build(J48 j48, Instances header, Dataset problem) throws Exception {
        CountedTree tree =
                new CountedTree(problem.featureCount() > MOST_TO_MERGE ? problem : DistinctRows.merge(problem));
        Node root = tree.grow(IntStream.range(0, tree.takesSecond.length).toArray(), tree.search.allCells());
        collapse(root);
        tree.prune(root);
        ModelSelection selection = new C45ModelSelection(j48.getMinNumObj(), null, true, false);
        PrivateFields.set(J48.class, j48, "m_root", asWekas(root, header, selection));
    }

    private Node grow(int[] rows, int[] cells) throws InterruptedException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedException();
        }
        Node node = leaf(rows);
        node.split = errors(node) == 0 ? null : search.best(cells, node.negatives, node.positives);
        if (node.split != null) {
            int[][] parts = divide(rows, node.split);
            int[][] partCells = search.divide(cells, takesSecond);
            node.sons = new Node[] {grow(parts[0], partCells[0]), grow(parts[1], partCells[1])};
        }
        return node;
    }

    private Node leaf(int[] rows) {
        Node node = new Node();
        node.rows = rows;
        for (int row : rows) {
            node.negatives += negativeWeight[row];
            node.positives += positiveWeight[row];
        }
        return node;
    }

    /** The rows of each branch. It also notes each row's branch in {@link #takesSecond}. */
    private int[][] divide(int[] rows, Split split) {
        Column column = problem.features().get(split.feature());
        boolean few = rows.length * 8L < column.size();
        for (int row : rows) {
            takesSecond[row] = (few ? column.at(row) : 0) > split.point();
        }
        for (int entry = 0; !few && entry < column.size(); entry++) {
            takesSecond[column.rows()[entry]] = column.value(entry) > split.point();
        }
        int[][] parts = new int[2][rows.length];
        int[] sizes = new int[2];
        for (int row : rows) {
            int side = takesSecond[row] ? 1 : 0;
            parts[side][sizes[side]++] = row;
        }
        return new int[][] {Arrays.copyOf(parts[0], sizes[0]), Arrays.copyOf(parts[1], sizes[1])};
    }

    /** Cuts off each subtree that makes no fewer errors on the training rows than a leaf, and gives its errors. */
    private static int collapse(Node node) {
        if (node.sons != null) {
            int below = collapse(node.sons[0]) + collapse(node.sons[1]);
            if (below < errors(node)) {
                return below;
            }
            node.split = null;
            node.sons = null;
        }
        return errors(node);
    }

    /** Replaces a subtree by a leaf, or by its larger branch, where that is expected to do no worse. */
    private void prune(Node node) {
        if (node.sons == null) {
            return;
        }
        prune(node.sons[0]);
        prune(node.sons[1]);
        int larger = size(node.sons[1]) >= size(node.sons[0]) ? 1 : 0;
        double asBranch = expectedErrors(node.sons[larger], node.sons[1 - larger].rows);
        double asLeaf = expectedErrors(node.negatives, node.positives);
        double asTree = expectedErrors(node, new int[0]);
        if (Utils.smOrEq(asLeaf, Math.min(asTree, asBranch) + SIMPLER_IS_WORTH)) {
            node.split = null;
            node.sons = null;
        } else if (Utils.smOrEq(asBranch, asTree + SIMPLER_IS_WORTH)) {
            Node raised = refilled(node.sons[larger], node.rows);
            node.split = raised.split;
            node.sons = raised.sons;
            prune(node);
        }
    }

    private Node refilled(Node node, int[] rows) {
        Node filled = leaf(rows);
        if (node.sons != null) {
            int[][] parts = divide(rows, node.split);
            filled.split = node.split;
            filled.sons = new Node[] {refilled(node.sons[0], parts[0]), refilled(node.sons[1], parts[1])};
        }
        return filled;
    }

    /** The subtree's expected errors if it had these rows beside its own. */
    private double expectedErrors(Node node, int[] moreRows) {
        if (node.sons == null) {
            Node more = leaf(moreRows);
            return expectedErrors(node.negatives + more.negatives, node.positives + more.positives);
        }
        int[][] parts = moreRows.length == 0 ? new int[][] {moreRows, moreRows} : divide(moreRows, node.split);
        return expectedErrors(node.sons[0], parts[0]) + expectedErrors(node.sons[1], parts[1]);
    }

    private static double expectedErrors(int negatives, int positives) {
        int errors = Math.min(negatives, positives);
        return errors + Stats.addErrs(negatives + positives, errors, CONFIDENCE);
    }

    private static int errors(Node node) {
        return Math.min(node.negatives, node.positives);
    }

    private static int size(Node node) {
        return node.negatives + node.positives;
    }

    private static ClassifierTree asWekas(Node node, Instances header, ModelSelection selection) throws Exception {
        ClassifierTree tree = new C45PruneableClassifierTree(selection, true, CONFIDENCE, true, true, true);
        ClassifierSplitModel model;
        if (node.sons == null) {
            model = new NoSplit(new Distribution(new double[][] {counts(node)}));
        } else {
            model = new C45Split(node.split.feature(), TreeSplitSearch.LEAST_IN_BRANCH, size(node), true);
            model.setDistribution(new Distribution(new double[][] {counts(node.sons[0]), counts(node.sons[1])}));
            PrivateFields.set(ClassifierSplitModel.class, model, "m_numSubsets", 2);
            PrivateFields.set(C45Split.class, model, "m_complexityIndex", 2);
            PrivateFields.set(C45Split.class, model, "m_splitPoint", node.split.point());
            ClassifierTree[] sons = {asWekas(node.sons[0], header, selection), asWekas(node.sons[1], header, selection)
            };
            PrivateFields.set(ClassifierTree.class, tree, "m_sons", sons);
        }
        PrivateFields.set(ClassifierTree.class, tree, "m_localModel", model);
        PrivateFields.set(ClassifierTree.class, tree, "m_isLeaf", node.sons == null);
        PrivateFields.set(ClassifierTree.class, tree, "m_train", header);
        return tree;
    }

    private static double[] counts(Node node) {
        return new double[] {node.negatives, node.positives};
    }
}
