package mlfs.learning.tuning.boosting;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mlfs.common.Order;
import mlfs.data.Dataset;
import mlfs.learning.Node;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.selection.Ranking;

/** A weighted mean of a linear model's margin and that of trees. {@code share} is the trees', from 0 to 1. */
record Blend(double share) {
    /** {@code trees} has a margin for each of the fold's rows. */
    FoldMargins of(FoldMargins linear, double[] trees) {
        double[] margins = new double[trees.length];
        for (int i = 0, next = 0; i < margins.length; i++) {
            boolean touched = next < linear.touched().length && linear.touched()[next] == linear.rows()[i];
            margins[i] = share * trees[i] + (1 - share) * (touched ? linear.margins()[next++] : linear.usual());
        }
        return new FoldMargins(linear.rows(), linear.rows(), margins, 0);
    }

    /** With {@code keepsRanking}, the trees read only features of the node's ranking. */
    Node of(Node node, Booster.Grown grown, BinnedTable table, Dataset data, boolean keepsRanking) {
        LinearModel linear = (LinearModel) node.model();
        Ranking ranking = keepsRanking ? node.features() : ranking(node.features(), grown.gains(), table);
        int[] before = node.features().columns();
        int[] features = ranking.columns();
        double[][] weights = new double[features.length][];
        double[][] knots = new double[features.length][];
        double[] missing = new double[features.length];
        for (int place = 0; place < features.length; place++) {
            int old = share == 1 ? -1 : Arrays.binarySearch(before, features[place]);
            int values = data.feature(features[place]).values().size();
            weights[place] = old < 0
                    ? new double[values > 2 ? values : 1]
                    : Arrays.stream(linear.weights()[old])
                            .map(weight -> (1 - share) * weight)
                            .toArray();
            missing[place] = old < 0 ? 0 : (1 - share) * linear.missing()[old];
            knots[place] = old < 0 || !linear.bends(old) ? null : linear.knots()[old];
        }
        LinearModel model = new LinearModel(
                (1 - share) * linear.bias() + share * grown.bias(),
                weights,
                missing,
                knots,
                grown.trees().scaled(share, feature -> Arrays.binarySearch(features, feature)));
        return new Node(ranking, model, share == 1 ? "trees" : node.learner() + "+trees", node.cost(), null);
    }

    private Ranking ranking(Ranking linear, double[] treeGains, BinnedTable table) {
        Map<Integer, Double> gains = new TreeMap<>();
        for (int rank = 0; share < 1 && rank < linear.size(); rank++) {
            gains.put(linear.features()[rank], (1 - share) * linear.scores()[rank]);
        }
        IntStream.range(0, treeGains.length)
                .filter(column -> treeGains[column] > 0)
                .forEach(column -> gains.merge(table.features[column], share * treeGains[column], Double::sum));
        int[] features = gains.keySet().stream().mapToInt(Integer::intValue).toArray();
        double[] scores =
                gains.values().stream().mapToDouble(Double::floatValue).toArray();
        int[] best = Order.highest(scores, scores.length);
        return new Ranking(
                IntStream.of(best).map(place -> features[place]).toArray(),
                IntStream.of(best).mapToDouble(place -> scores[place]).toArray());
    }
}
