package mlfs.io.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;

/**
 * {@code manifest.json}. These records are the file format, apart from the model's own so that those may change. What
 * is null is left out.
 *
 * @param global the one set of features for all labels
 * @param counter the MetaLabeler's model of how many labels a row has
 */
record Manifest(
        int format,
        Versions versions,
        Origin provenance,
        Map<String, List<String>> options,
        List<Column> columns,
        List<Label> hierarchy,
        Ranked global,
        Part predictor,
        Part counter,
        Layout input,
        List<Object> classes) {

    static final int FORMAT = 2;

    /** All that may be assumed of a file of any format. */
    record Head(int format) {}

    record Versions(String mlfsWeka, String weka) {}

    record Origin(String data, int rows) {}

    /**
     * Columns of one type, or in format 1 one column. Without values they are numeric. A text column's terms are found
     * by the numbered tokenizer, which in format 1 is the first. From format 3 on they say their input column's
     * kind and missing words, and a list or a vector names that column.
     */
    record Column(
            String name,
            List<String> names,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> values,
            String textColumn,
            Integer tokenizer,
            String kind,
            String column,
            @JsonInclude(JsonInclude.Include.NON_NULL) List<String> missing,
            Integer width,
            Boolean dayFirst) {}

    record Layout(int width, int[] positions) {}

    record Label(String name, int[] parents) {}

    record Ranked(int[] features, double[] scores) {}

    /**
     * A predictor. A baseline has the first two components. The kind {@code nodes} has all but the second.
     *
     * @param hierarchical whether a node's confidence is capped by its parents'
     * @param multiplies whether the probabilities along a path multiply, which in format 1 they never do
     * @param chain the labels in the order of their links
     * @param weighting the name of the entry that says how columns are weighted
     */
    record Part(
            String kind,
            int[] constantLabels,
            Boolean hierarchical,
            Boolean multiplies,
            int[] chain,
            String weighting,
            Rivals rivalry,
            List<Node> nodes) {}

    record Rivals(Double strength, Double usual) {}

    record Node(String kind, double threshold, String learner, Double cost, double[] scaling) {}
}
