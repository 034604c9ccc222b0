package mlfs.learning.weka;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import mlfs.common.WekaObjects;
import mlfs.data.Column;
import mlfs.learning.DistinctRows;
import weka.classifiers.Classifier;
import weka.classifiers.lazy.IBk;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.NormalizableDistance;

/**
 * The answers of a fitted IBk with its default options, from distances summed a column at a time. Each distance has
 * Weka's terms in Weka's order, and the ranges are Weka's own, so the same rows tie.
 */
final class NeighboursByColumn {
    private static final String DEFAULT = WekaObjects.commandLine(new IBk());

    /** Numeric features are held as dense columns, of at most this many cells together. */
    private static final long MOST_CELLS = 1 << 23;

    private final IBk ibk;
    private final Column[] columns;
    private final boolean[] numeric;
    private final int trainingRows;

    // By distinct training row: how often it occurs, how often with the label, and its distance from the row asked.
    private final int[] copies;
    private final int[] positives;
    private final double[] distances;

    /** Each training row's non-zero cells, if all features are nominal; otherwise null. */
    private final double[] sizes;

    // By feature: its cells as last normalised, the range that they were normalised to, and its missing rows.
    private final double[][] scaled;
    private final double[][] scaledTo;
    private final int[][] missing;

    private NeighboursByColumn(IBk ibk, Instances train) {
        this.ibk = ibk;
        Column.Builder[] builders = Stream.generate(Column.Builder::new)
                .limit(train.numAttributes())
                .toArray(Column.Builder[]::new);
        for (int row = 0; row < train.size(); row++) {
            Instance instance = train.get(row);
            for (int entry = 0; entry < instance.numValues(); entry++) {
                builders[instance.index(entry)].add(row, instance.valueSparse(entry));
            }
        }
        List<Column> features = Stream.of(builders)
                .limit(train.classIndex())
                .map(Column.Builder::build)
                .toList();
        trainingRows = train.size();
        DistinctRows distinct = DistinctRows.of(features, trainingRows);
        columns = distinct.keep(features).toArray(Column[]::new);
        copies = new int[distinct.count()];
        positives = new int[copies.length];
        for (int row = 0; row < trainingRows; row++) {
            copies[distinct.patternOf()[row]]++;
            positives[distinct.patternOf()[row]] += (int) train.get(row).classValue();
        }
        distances = new double[copies.length];
        numeric = new boolean[columns.length];
        sizes = train.checkForAttributeType(Attribute.NUMERIC) ? null : new double[copies.length];
        for (int feature = 0; feature < columns.length; feature++) {
            numeric[feature] = train.attribute(feature).isNumeric();
            for (int entry = 0; sizes != null && entry < columns[feature].size(); entry++) {
                sizes[columns[feature].rows()[entry]]++;
            }
        }
        scaled = new double[columns.length][];
        scaledTo = new double[columns.length][];
        missing = Stream.of(columns).map(Column::missingRows).toArray(int[][]::new);
    }

    static boolean isDefault(Classifier classifier) {
        return classifier.getClass() == IBk.class
                && WekaObjects.commandLine(classifier).equals(DEFAULT);
    }

    /** Null unless the classifier is such an IBk, on rows without weights. */
    static NeighboursByColumn of(Classifier classifier) {
        if (!isDefault(classifier)) {
            return null;
        }
        Instances train =
                ((IBk) classifier).getNearestNeighbourSearchAlgorithm().getInstances();
        boolean fits = !train.checkForAttributeType(Attribute.NUMERIC)
                || (long) train.size() * train.numAttributes() <= MOST_CELLS;
        return fits && train.stream().allMatch(row -> row.weight() == 1)
                ? new NeighboursByColumn((IBk) classifier, train)
                : null;
    }

    /** As IBk does, this widens the ranges to the row. */
    double probability(Instance row) throws Exception {
        if (sizes != null) {
            countDifferences(row);
        } else {
            ibk.getNearestNeighbourSearchAlgorithm().addInstanceInfo(row);
            double[][] ranges = ((NormalizableDistance)
                            ibk.getNearestNeighbourSearchAlgorithm().getDistanceFunction())
                    .getRanges();
            double[] cells = row.toDoubleArray();
            Arrays.fill(distances, 0);
            for (int feature = 0; feature < columns.length; feature++) {
                addSquares(feature, cells[feature], ranges[feature]);
            }
        }
        return vote();
    }

    /** Leaves out the row's own size, which is the same in every distance. */
    private void countDifferences(Instance row) {
        System.arraycopy(sizes, 0, distances, 0, sizes.length);
        for (int cell = 0; cell < row.numValues() && row.index(cell) < columns.length; cell++) {
            Column column = columns[row.index(cell)];
            double value = row.valueSparse(cell);
            for (int entry = 0; value != 0 && entry < column.size(); entry++) {
                distances[column.rows()[entry]] -= column.value(entry) == value ? 2 : 1;
            }
        }
    }

    private void addSquares(int feature, double cell, double[] range) {
        double[] own = scaled(feature, range);
        if (!numeric[feature]) {
            for (int row = 0; row < own.length; row++) {
                distances[row] += own[row] == cell ? 0 : 1;
            }
        } else if (Double.isNaN(cell)) {
            for (int row = 0; row < own.length; row++) {
                distances[row] += Double.isNaN(own[row]) ? 1 : squareToFarEnd(own[row]);
            }
        } else if (cell == 0 && normalised(0, range) == 0 && missing[feature].length == 0) {
            // A zero adds nothing to the distance from another.
            for (int row : columns[feature].rows()) {
                distances[row] += own[row] * own[row];
            }
        } else {
            double here = normalised(cell, range);
            double[] kept = new double[missing[feature].length];
            Arrays.setAll(kept, place -> distances[missing[feature][place]] + squareToFarEnd(here));
            // Without a branch for the missing cells, this loop runs on several rows at once.
            for (int row = 0; row < own.length; row++) {
                distances[row] += (here - own[row]) * (here - own[row]);
            }
            for (int place = 0; place < kept.length; place++) {
                distances[missing[feature][place]] = kept[place];
            }
        }
    }

    private double[] scaled(int feature, double[] range) {
        if (scaled[feature] == null || numeric[feature] && !Arrays.equals(range, scaledTo[feature])) {
            double[] cells = columns[feature].dense(copies.length);
            for (int row = 0; numeric[feature] && row < cells.length; row++) {
                cells[row] = Double.isNaN(cells[row]) ? cells[row] : normalised(cells[row], range);
            }
            scaled[feature] = cells;
            scaledTo[feature] = range.clone();
        }
        return scaled[feature];
    }

    private static double normalised(double cell, double[] range) {
        double width = range[NormalizableDistance.R_WIDTH];
        return width == 0 ? 0 : (cell - range[NormalizableDistance.R_MIN]) / width;
    }

    /** A missing cell is taken to lie as far away as it can. */
    private static double squareToFarEnd(double normalised) {
        double gap = normalised < 0.5 ? 1 - normalised : normalised;
        return gap * gap;
    }

    /** All the nearest rows vote, after a small prior for each class. */
    private double vote() {
        double nearest = Double.POSITIVE_INFINITY;
        int positiveVotes = 0;
        int votes = 0;
        for (int row = 0; row < distances.length; row++) {
            if (distances[row] < nearest) {
                nearest = distances[row];
                positiveVotes = 0;
                votes = 0;
            }
            if (distances[row] == nearest) {
                positiveVotes += positives[row];
                votes += copies[row];
            }
        }
        return oneByOne(1.0 / trainingRows, positiveVotes) / oneByOne(2.0 / trainingRows, votes);
    }

    /** Weka adds the votes one by one, which rounds the prior anew whenever the sum has doubled. */
    private static double oneByOne(double prior, int votes) {
        double sum = prior;
        for (int left = votes; left > 0; ) {
            int step = Math.min(left, Math.max(1, (int) sum / 2));
            sum += step;
            left -= step;
        }
        return sum;
    }
}
