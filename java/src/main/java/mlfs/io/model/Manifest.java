package mlfs.io.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import mlfs.data.Profile;
import mlfs.selection.Ranking;

/**
 * {@code manifest.json}. These records are the file format, apart from the model's own so that those may change. What
 * is null is left out.
 */
record Manifest(
        int format,
        Versions versions,
        Origin provenance,
        Map<String, List<String>> options,
        Quality estimate,
        List<Label> hierarchy,
        List<Object> classes,
        List<Column> columns,
        Features features,
        Part scores,
        Deciding rule) {
    static final int FORMAT = 3;

    /** All that may be assumed of a file of any format. */
    record Head(int format) {}

    record Versions(String mlfsWeka, String weka) {}

    record Origin(String data, int rows, String digest, Profile profile) {}

    record Quality(String measure, Double value, Double constant) {}

    /** {@code weighting} names the entry that says how columns are weighted. */
    record Features(Layout input, String weighting) {}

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

    /** {@code name} is its tag, and {@code vocabulary} is absent if nothing more is known of it. */
    record Label(String name, int[] parents, Words vocabulary) {}

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Words(List<String> names, List<String> descriptions, Map<String, double[]> vectors) {}

    record Ranked(int[] features, double[] scores) {
        /** Null for null. */
        static Ranked of(Ranking ranking) {
            return ranking == null ? null : new Ranked(ranking.features(), ranking.scores());
        }
    }

    /**
     * The scores. A baseline has the first three components. The kind {@code nodes} has all but the third.
     *
     * @param global the one set of features for all labels
     * @param probabilities whether the scores are such
     * @param hierarchical whether a node depends on its parents
     * @param multiplies whether the probabilities along a path multiply, which in format 1 they never do
     * @param chain the labels in the order of their links
     * @param passedFrom by label, the score from which a chain passes it on
     */
    record Part(
            String kind,
            Ranked global,
            int[] constantLabels,
            Boolean probabilities,
            Boolean hierarchical,
            Boolean multiplies,
            int[] chain,
            double[] passedFrom,
            Rivals competition,
            List<Node> nodes) {}

    record Rivals(Double strength, Double usual) {}

    record Node(String kind, String learner, Double cost, double[] scaling, Boolean trees) {}

    /**
     * The rule.
     *
     * @param count of the kind {@code top}, the labels that a row gets
     * @param counter of the kind {@code metalabeler}, the model of how many labels a row has
     */
    record Deciding(String kind, double[] thresholds, Integer count, Part counter, Boolean ranksByConfidence) {}
}
