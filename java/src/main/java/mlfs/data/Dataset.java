package mlfs.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Rows of features and labels, stored by column.
 *
 * @param features one column for each of the schema's features
 * @param labels one column for each label: 1, 0 or missing
 * @param weights one for each row, or null when they are all 1
 * @param asides columns of text that travel with the rows but are no features, such as an id or a group
 */
public record Dataset(
        String name,
        Schema schema,
        int rowCount,
        List<Column> features,
        List<Column> labels,
        double[] weights,
        Map<String, List<String>> asides) {

    public Dataset {
        features = List.copyOf(features);
        labels = List.copyOf(labels);
        asides = Collections.unmodifiableMap(new LinkedHashMap<>(asides));
        if (features.size() != schema.features().size()
                || labels.size() != schema.labels().size()) {
            throw new IllegalArgumentException("The columns do not match the schema.");
        }
        if (weights != null && DoubleStream.of(weights).allMatch(weight -> weight == 1)) {
            weights = null;
        }
    }

    public Dataset(String name, Schema schema, int rowCount, List<Column> features, List<Column> labels) {
        this(name, schema, rowCount, features, labels, null, Map.of());
    }

    public int featureCount() {
        return features.size();
    }

    public int labelCount() {
        return labels.size();
    }

    public Feature feature(int index) {
        return schema.features().get(index);
    }

    public Hierarchy hierarchy() {
        return schema.labels();
    }

    public boolean hasUnequalWeights() {
        return weights != null && DoubleStream.of(weights).anyMatch(weight -> weight != weights[0]);
    }

    /** Whether any row's label is known. */
    public boolean hasGroundTruth() {
        // Labels that are all unknown share one column.
        return labels.stream().distinct().anyMatch(this::hasKnownCell);
    }

    public boolean hasGroundTruth(int label) {
        return hasKnownCell(labels.get(label));
    }

    private boolean hasKnownCell(Column label) {
        return label.size() < rowCount || label.presentRows().length > 0;
    }

    public double weight(int row) {
        return weights == null ? 1 : weights[row];
    }

    /** The weighted sum, over a column's stored known cells, of {@code cell / unit - centre} to the power 1 or 2. */
    public double moment(Column cells, double unit, double centre, int power) {
        double sum = 0;
        for (int entry = 0; entry < cells.size(); entry++) {
            double offset = cells.value(entry) / unit - centre;
            double weight = weight(cells.rows()[entry]);
            if (!Double.isNaN(offset) && weight > 0) {
                sum += weight * (power == 1 ? offset : offset * offset);
            }
        }
        return sum;
    }

    /** The given distinct rows, in the given order. */
    public Dataset rows(int[] order) {
        int[] position = new int[rowCount];
        Arrays.fill(position, -1);
        for (int i = 0; i < order.length; i++) {
            position[order[i]] = i;
        }
        Map<Column, Column> shared = new IdentityHashMap<>();
        Map<String, List<String>> movedAsides = new LinkedHashMap<>();
        asides.forEach((key, cells) ->
                movedAsides.put(key, IntStream.of(order).mapToObj(cells::get).toList()));
        return new Dataset(
                name,
                schema,
                order.length,
                features.stream().map(column -> column.moved(position)).toList(),
                labels.stream()
                        .map(column -> shared.computeIfAbsent(column, own -> own.moved(position)))
                        .toList(),
                weights == null
                        ? null
                        : IntStream.of(order).mapToDouble(row -> weights[row]).toArray(),
                movedAsides);
    }

    public Dataset withFeatures(List<Feature> described, List<Column> columns) {
        Schema changed = new Schema(described, hierarchy(), schema.sparse());
        return new Dataset(name, changed, rowCount, columns, labels, weights, asides);
    }

    /** Other cells for the same features, of which those at the given indexes become numeric. */
    public Dataset withNumericFeatures(BitSet indexes, List<Column> columns) {
        if (schema.features() instanceof NumberedFeatures numbered) {
            return withFeatures(numbered.withNumeric(indexes), columns);
        }
        List<Feature> described = new ArrayList<>(schema.features());
        indexes.stream().forEach(index -> described.set(index, feature(index).asNumeric()));
        return withFeatures(described, columns);
    }

    /** Only the features at the given indexes, in the given order. */
    public Dataset keepFeatures(int[] kept) {
        return withFeatures(
                IntStream.of(kept).mapToObj(this::feature).toList(),
                IntStream.of(kept).mapToObj(features::get).toList());
    }

    public Dataset withLabels(Hierarchy hierarchy, List<Column> columns) {
        Schema changed = new Schema(schema.features(), hierarchy, schema.sparse());
        return new Dataset(name, changed, rowCount, features, columns, weights, asides);
    }

    public Dataset withVocabulary(LabelVocabulary vocabulary) {
        return vocabulary.equals(hierarchy().vocabulary())
                ? this
                : withLabels(hierarchy().with(vocabulary), labels);
    }

    /** See {@link Schema#sparse}. */
    public Dataset withSparseForm(boolean sparse) {
        Schema changed = new Schema(schema.features(), hierarchy(), sparse);
        return new Dataset(name, changed, rowCount, features, labels, weights, asides);
    }

    public Dataset withWeights(double[] rowWeights) {
        return new Dataset(name, schema, rowCount, features, labels, rowWeights, asides);
    }

    public Dataset withAsides(Map<String, List<String>> texts) {
        return new Dataset(name, schema, rowCount, features, labels, weights, texts);
    }
}
