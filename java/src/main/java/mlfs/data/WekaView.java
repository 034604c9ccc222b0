package mlfs.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Spelling;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** Converts between a {@link Dataset} and Weka's {@link Instances}. */
public final class WekaView {
    private WekaView() {}

    /**
     * The attributes that {@code labels} names become the labels, in column order, and the other numeric and nominal
     * ones the features. Whether rows obey the hierarchy is left to {@link Labels#checkAncestors}.
     */
    public static Dataset toDataset(Instances instances, Hierarchy labels, Job job) {
        List<Attribute> attributes = IntStream.range(0, instances.numAttributes())
                .mapToObj(instances::attribute)
                .toList();
        List<String> names = attributes.stream().map(Attribute::name).toList();
        Set<String> present = new HashSet<>(names);
        for (String label : labels.names()) {
            if (!present.contains(label)) {
                throw new InputException("The label '" + label + "' is not an attribute of " + instances.relationName()
                        + "." + Spelling.suggestion(label, names));
            }
        }
        Set<String> labelNames = new HashSet<>(labels.names());
        Column.Builder[] cells = cells(instances);
        List<Feature> features = new ArrayList<>();
        List<Column> featureColumns = new ArrayList<>();
        List<String> labelOrder = new ArrayList<>();
        List<Column> labelColumns = new ArrayList<>();
        for (int index = 0; index < cells.length; index++) {
            Attribute attribute = attributes.get(index);
            boolean usable = attribute.isNominal() || attribute.type() == Attribute.NUMERIC;
            String described = "'" + attribute.name() + "' is a " + Attribute.typeToString(attribute) + " attribute";
            if (labelNames.contains(attribute.name())) {
                if (!usable) {
                    throw new InputException("The label " + described + ". Declare it as {0,1}.");
                }
                labelOrder.add(attribute.name());
                labelColumns.add(
                        Labels.from(feature(attribute), cells[index].build(), instances.size(), Labels.BY_ROW));
            } else if (usable) {
                features.add(feature(attribute));
                featureColumns.add(cells[index].build());
            } else {
                job.notice(described + " and is left out.");
            }
        }
        return new Dataset(
                instances.relationName(),
                new Schema(
                        features,
                        Hierarchy.of(labelOrder, labels.parentsByChild()),
                        instances.stream().anyMatch(SparseInstance.class::isInstance)),
                instances.size(),
                featureColumns,
                labelColumns,
                instances.stream().mapToDouble(Instance::weight).toArray(),
                Map.of());
    }

    private static Column.Builder[] cells(Instances instances) {
        Column.Builder[] cells = new Column.Builder[instances.numAttributes()];
        Arrays.setAll(cells, index -> new Column.Builder());
        for (int row = 0; row < instances.size(); row++) {
            Instance instance = instances.get(row);
            if (!(instance.weight() >= 0 && Double.isFinite(instance.weight()))) {
                throw new InputException("Row " + (row + 1) + " of " + instances.relationName() + " has the weight "
                        + instance.weight() + ". Give it a finite weight, not below 0.");
            }
            for (int entry = 0; entry < instance.numValues(); entry++) {
                if (Double.isInfinite(instance.valueSparse(entry))) {
                    throw new InputException("Row " + (row + 1) + " of " + instances.relationName()
                            + " is infinite in '"
                            + instance.attributeSparse(entry).name() + "'. Give a finite number, or set it missing.");
                }
                cells[instance.index(entry)].add(row, instance.valueSparse(entry));
            }
        }
        return cells;
    }

    private static Feature feature(Attribute attribute) {
        return Feature.nominal(
                attribute.name(),
                IntStream.range(0, attribute.numValues())
                        .mapToObj(attribute::value)
                        .toList());
    }

    /** The features, then the labels. Weka wants distinct names, so a feature named like a label gets a number. */
    public static Instances toInstances(Dataset data) {
        List<String> labels = data.hierarchy().names();
        List<String> names = distinctNames(
                data.schema().features().stream().map(Feature::name).toList(), labels);
        ArrayList<Attribute> attributes = new ArrayList<>();
        for (Feature feature : data.schema().features()) {
            String name = names.get(attributes.size());
            attributes.add(feature.isNumeric() ? new Attribute(name) : new Attribute(name, feature.values()));
        }
        labels.forEach(label -> attributes.add(new Attribute(label, List.of("0", "1"))));
        List<Column> columns = new ArrayList<>(data.features());
        columns.addAll(data.labels());
        SparseRows rows = SparseRows.of(columns, data.rowCount());
        boolean dense = 2L * rows.columns().length > (long) columns.size() * data.rowCount();
        Instances instances = new Instances(data.name(), attributes, data.rowCount());
        for (int row = 0; row < data.rowCount(); row++) {
            int start = rows.starts()[row];
            int end = rows.starts()[row + 1];
            Instance instance = new SparseInstance(
                    data.weight(row),
                    IntStream.range(start, end).mapToDouble(rows::value).toArray(),
                    Arrays.copyOfRange(rows.columns(), start, end),
                    columns.size());
            instances.add(dense ? new DenseInstance(instance) : instance);
        }
        return instances;
    }

    /** The names, where one that is reserved or repeated becomes {@code name_2}, {@code name_3} and so on. */
    public static List<String> distinctNames(List<String> names, List<String> reserved) {
        Set<String> taken = new HashSet<>(reserved);
        Set<String> original = new HashSet<>(names);
        Map<String, Integer> lastNumber = new HashMap<>();
        List<String> distinct = new ArrayList<>();
        for (String name : names) {
            String free = name;
            while (!free.equals(name) && original.contains(free) || !taken.add(free)) {
                free = name + "_" + (1 + lastNumber.merge(name, 1, Integer::sum));
            }
            distinct.add(free);
        }
        return Collections.unmodifiableList(distinct);
    }
}
