package mlfs.evaluation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;

/** The figures by which the paper describes a dataset. They count rows and take no account of row weights. */
public final class DatasetStatistics {
    /** The statistic that is there only if label dependency is an estimate: the number of labels in its sample. */
    public static final String DEPENDENCY_SAMPLE = "label_dependency_sample";

    private DatasetStatistics() {}

    /** The statistics by name. One that does not apply, such as the fan-out of flat labels, is null. */
    public static Map<String, Object> of(Dataset data) {
        Hierarchy hierarchy = data.hierarchy();
        int[] positives = data.labels().stream()
                .mapToInt(label -> label.presentRows().length)
                .toArray();
        double labelled = IntStream.of(positives).asLongStream().sum();
        int numeric = (int)
                data.schema().features().stream().filter(Feature::isNumeric).count();
        int[] children = IntStream.range(0, hierarchy.size())
                .map(label -> hierarchy.children(label).length)
                .filter(count -> count > 0)
                .toArray();
        int[] depths = hierarchy.depths();

        Map<String, Object> statistics = new LinkedHashMap<>();
        statistics.put("name", data.name());
        statistics.put("rows", data.rowCount());
        statistics.put("features", data.featureCount());
        statistics.put("labels", data.labelCount());
        statistics.put("cardinality", ratio(labelled, data.rowCount()));
        statistics.put("density", ratio(labelled, (double) data.rowCount() * data.labelCount()));
        LabelDependency.Estimate dependency = LabelDependency.of(data, LabelDependency.MOST_PAIRS);
        statistics.put("label_dependency", dependency.share());
        if (dependency.labelsTested() < data.labelCount()) {
            statistics.put(DEPENDENCY_SAMPLE, dependency.labelsTested());
        }
        statistics.put("hierarchy", hierarchy.isFlat() ? "flat" : hierarchy.isTree() ? "tree" : "dag");
        statistics.put("fanout", ratio(IntStream.of(children).sum(), children.length));
        statistics.put("depth", ratio(IntStream.of(depths).sum(), depths.length));
        statistics.put("max_depth", IntStream.of(depths).max().orElse(0));
        statistics.put("nominal_features", data.featureCount() - numeric);
        statistics.put("numeric_features", numeric);
        statistics.put("missing_feature_cells", missing(data.features()));
        statistics.put("missing_label_cells", missing(data.labels()));
        statistics.put("labels_without_positives", (int)
                IntStream.of(positives).filter(count -> count == 0).count());
        return statistics;
    }

    /** How many rows have each label, in the labels' order. */
    public static Map<String, Integer> labelCounts(Dataset data) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (int label = 0; label < data.labelCount(); label++) {
            counts.put(data.hierarchy().name(label), data.labels().get(label).presentRows().length);
        }
        return counts;
    }

    private static long missing(List<Column> columns) {
        return columns.stream().mapToLong(column -> column.missingRows().length).sum();
    }

    private static Double ratio(double sum, double count) {
        return count == 0 ? null : sum / count;
    }
}
