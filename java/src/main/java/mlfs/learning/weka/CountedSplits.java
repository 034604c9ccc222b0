package mlfs.learning.weka;

import java.util.HashMap;
import java.util.Map;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.C45ModelSelection;
import weka.classifiers.trees.j48.C45PruneableClassifierTree;
import weka.classifiers.trees.j48.C45Split;
import weka.classifiers.trees.j48.ClassifierSplitModel;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.classifiers.trees.j48.Distribution;
import weka.classifiers.trees.j48.GainRatioSplitCrit;
import weka.classifiers.trees.j48.InfoGainSplitCrit;
import weka.classifiers.trees.j48.ModelSelection;
import weka.classifiers.trees.j48.NoSplit;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * J48's choice of a split, from one pass over a node's non-zero cells. Weka reads all rows again for each feature,
 * which is nearly all its time on text. The criteria, the growing and the pruning stay Weka's, and so does the tree.
 *
 * <p>It needs two-valued features without missing cells, whole weights, and J48's default options.
 */
final class CountedSplits extends ModelSelection {
    private static final long serialVersionUID = 1L;
    private static final InfoGainSplitCrit GAIN = new InfoGainSplitCrit();
    private static final GainRatioSplitCrit RATIO = new GainRatioSplitCrit();

    /** C4.5 considers a split only if its gain is no further than this below the mean gain. */
    private static final double SLACK = 1e-3;

    private record Merit(double gain, double ratio) {}

    private final int leastInBranch;

    private CountedSplits(int leastInBranch) {
        this.leastInBranch = leastInBranch;
    }

    /** Leaves {@code j48} as its own {@code buildClassifier} would, with nothing of ours inside. */
    static void build(J48 j48, Instances rows) throws Exception {
        ClassifierTree root = new C45PruneableClassifierTree(
                new CountedSplits(j48.getMinNumObj()), true, j48.getConfidenceFactor(), true, true, true);
        root.buildClassifier(rows);
        selectInEveryNodeBy(root, new C45ModelSelection(j48.getMinNumObj(), null, true, false));
        PrivateFields.set(J48.class, j48, "m_root", root);
    }

    private static void selectInEveryNodeBy(ClassifierTree node, ModelSelection selection)
            throws ReflectiveOperationException {
        PrivateFields.set(ClassifierTree.class, node, "m_toSelectModel", selection);
        if (!node.isLeaf()) {
            for (ClassifierTree son : node.getSons()) {
                selectInEveryNodeBy(son, selection);
            }
        }
    }

    @Override
    public ClassifierSplitModel selectModel(Instances rows) throws Exception {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedException();
        }
        Distribution classes = new Distribution(rows);
        int feature = classes.actualNumClasses() < 2 ? -1 : best(merits(rows, classes));
        if (feature < 0) {
            return new NoSplit(classes);
        }
        C45Split split = new C45Split(feature, leastInBranch, classes.total(), true);
        split.buildClassifier(rows);
        return split;
    }

    /** Null for a feature that leaves too few rows in a branch. */
    private Merit[] merits(Instances rows, Distribution classes) {
        int[][] present = new int[2][rows.numAttributes()];
        for (Instance row : rows) {
            int[] ofClass = present[(int) row.classValue()];
            int weight = (int) row.weight();
            for (int entry = 0; entry < row.numValues(); entry++) {
                ofClass[row.index(entry)] += weight * (int) row.valueSparse(entry);
            }
        }
        Merit[] merits = new Merit[rows.classIndex()];
        // Rare features mostly have the same counts, and the logarithms cost more than the counting.
        Map<Long, Merit> known = new HashMap<>();
        for (int feature = 0; feature < merits.length; feature++) {
            int negatives = present[0][feature];
            int positives = present[1][feature];
            if (Math.min(negatives + positives, classes.total() - negatives - positives) >= leastInBranch) {
                long counts = negatives * ((long) classes.perClass(1) + 1) + positives;
                merits[feature] = known.computeIfAbsent(counts, key -> merit(negatives, positives, classes));
            }
        }
        return merits;
    }

    private static Merit merit(int negatives, int positives, Distribution classes) {
        Distribution branches = new Distribution(new double[][] {
            {classes.perClass(0) - negatives, classes.perClass(1) - positives}, {negatives, positives}
        });
        double gain = GAIN.splitCritValue(branches, classes.total());
        return new Merit(gain, RATIO.splitCritValue(branches, classes.total(), gain));
    }

    /** The first feature with the highest gain ratio among those of at least average gain, or -1. */
    private static int best(Merit[] merits) {
        double gains = 0;
        int usable = 0;
        for (Merit merit : merits) {
            if (merit != null) {
                gains += merit.gain;
                usable++;
            }
        }
        int best = -1;
        double highest = 0;
        for (int feature = 0; feature < merits.length; feature++) {
            Merit merit = merits[feature];
            if (merit != null && merit.gain >= gains / usable - SLACK && Utils.gr(merit.ratio, highest)) {
                best = feature;
                highest = merit.ratio;
            }
        }
        return best;
    }

    @Override
    public String getRevision() {
        return "";
    }
}
