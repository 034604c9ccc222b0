package mlfs.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.SparseRows;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** A binary problem as Weka sees it: its features in order, then its label as the class. */
public final class BinaryInstances {
    /** Weka reads a dense row several times faster than a sparse one, but beyond this it costs too much memory. */
    private static final long MOST_DENSE_CELLS = 1 << 22;

    private BinaryInstances() {}

    /** The instances of a dataset with one label. With {@code preferDense}, small ones are dense. */
    public static Instances of(Dataset problem, boolean preferDense) {
        ArrayList<Attribute> attributes = new ArrayList<>();
        Set<String> names = new HashSet<>(2 * problem.featureCount());
        Map<List<String>, Attribute> byValues = new HashMap<>();
        List<Feature> features = new ArrayList<>(problem.schema().features());
        features.add(Feature.zeroOne(problem.hierarchy().name(0)));
        for (Feature feature : features) {
            // Weka refuses equal names, and a label may be named like a feature.
            String name = feature.name();
            while (!names.add(name)) {
                name += "_";
            }
            // Copies share their table of values, which costs more to make than a small model does.
            attributes.add(
                    feature.isNumeric()
                            ? new Attribute(name)
                            : byValues.computeIfAbsent(feature.values(), values -> new Attribute("", values))
                                    .copy(name));
        }
        Instances instances = new Instances(problem.name(), attributes, problem.rowCount());
        instances.setClassIndex(problem.featureCount());

        List<Column> columns = new ArrayList<>(problem.features());
        columns.add(problem.labels().get(0));
        SparseRows rows = SparseRows.of(columns, problem.rowCount());
        boolean dense = suitsDense(rows, columns.size(), preferDense);
        for (int row = 0; row < problem.rowCount(); row++) {
            instances.add(row(rows, row, columns.size(), problem.weight(row), dense));
        }
        return instances;
    }

    private static boolean suitsDense(SparseRows rows, int width, boolean preferDense) {
        long cells = (long) rows.rowCount() * width;
        return rows.columns().length * 2L > cells || preferDense && cells <= MOST_DENSE_CELLS;
    }

    /** One row as an instance of {@code width} attributes that belongs to no dataset yet. */
    public static Instance row(SparseRows rows, int row, int width, double weight, boolean dense) {
        int from = rows.starts()[row];
        int to = rows.starts()[row + 1];
        double[] values = new double[dense ? width : to - from];
        for (int entry = from; entry < to; entry++) {
            values[dense ? rows.columns()[entry] : entry - from] = rows.value(entry);
        }
        return dense
                ? new DenseInstance(weight, values)
                : new SparseInstance(weight, values, Arrays.copyOfRange(rows.columns(), from, to), width);
    }
}
