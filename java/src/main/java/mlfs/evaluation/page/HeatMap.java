package mlfs.evaluation.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import mlfs.evaluation.FeatureLists;
import mlfs.evaluation.Leaning;
import mlfs.evaluation.SelectionReport.Label;
import mlfs.evaluation.SelectionReport.Scored;
import mlfs.learning.Shape;

/**
 * What the pictures of a selection show, laid out once for the page and for Python.
 *
 * @param features ordered by the label to which each matters most, so that a label's own stand together
 * @param fullest the size that gets the fullest colour. A few are larger, so that one cannot wash out the rest
 */
public record HeatMap(
        List<String> labels,
        List<String> features,
        List<Cell> cells,
        String measure,
        double fullest,
        String caption,
        List<Panel> shapes) {

    private static final int MOST_LABELS = 50;
    private static final int MOST_FEATURES = 60;
    private static final int MOST_SHAPES = 24;
    private static final int MOST_VALUES = 20;
    private static final double SURE = 0.9;

    /** {@code direction} is null for a feature that has none, such as a category. */
    public record Cell(int row, int column, double size, Leaning direction, boolean doubtful) {}

    /** A bent feature, or a category. */
    public record Panel(String label, String feature, Shape shape) {}

    public static HeatMap of(FeatureLists lists) {
        List<Label> all = lists.report().labels();
        List<Label> rows = new ArrayList<>();
        if (lists.kind() == FeatureLists.Kind.ONE_SET) {
            rows.add(new Label("(all)", List.of(), false, lists.report().global(), null));
        }
        all.stream()
                .filter(label -> all.size() <= MOST_LABELS || label.signal())
                .limit(MOST_LABELS)
                .forEach(rows::add);
        List<String> columns = columns(rows, lists.kind() == FeatureLists.Kind.ONE_SET ? rows.subList(0, 1) : rows);
        List<Cell> cells = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            for (Scored one : rows.get(row).features()) {
                int column = columns.indexOf(one.heading());
                if (column >= 0 && !one.filler() && Double.isFinite(one.score())) {
                    boolean doubtful = one.support() != null && one.support().certainty() < SURE;
                    cells.add(new Cell(row, column, Math.abs(one.score()), one.direction(), doubtful));
                }
            }
        }
        double[] sizes = cells.stream().mapToDouble(Cell::size).sorted().toArray();
        long listed = all.stream()
                .flatMap(label -> label.features().stream().filter(one -> !one.filler()))
                .map(Scored::heading)
                .distinct()
                .count();
        String caption = (all.size() > MOST_LABELS
                        ? "These are the first labels with a signal, of " + all.size() + ". "
                        : "")
                + (columns.size() < listed
                        ? "These are the " + columns.size() + " leading features of " + listed + ". "
                        : "")
                + (cells.stream().anyMatch(Cell::doubtful) ? "A dot marks a certainty below " + SURE + "." : "");
        return new HeatMap(
                rows.stream().map(Label::label).toList(),
                columns,
                cells,
                lists.kind() == FeatureLists.Kind.EVIDENCE ? "effect" : "score",
                sizes.length == 0 ? 1 : sizes[sizes.length * 9 / 10],
                caption.strip(),
                shapes(all));
    }

    /** The labels take turns to name their next feature. */
    private static List<String> columns(List<Label> rows, List<Label> naming) {
        Set<String> chosen = new LinkedHashSet<>();
        for (int rank = 0; rank < MOST_FEATURES; rank++) {
            for (Label label : naming) {
                List<Scored> own = label.features();
                if (rank < own.size() && !own.get(rank).filler() && chosen.size() < MOST_FEATURES) {
                    chosen.add(own.get(rank).heading());
                }
            }
        }
        // A feature stands with a label that it marks, if there is one.
        Comparator<Scored> stronger = Comparator.comparing((Scored one) -> one.direction() == Leaning.AGAINST)
                .thenComparing(one -> -one.score());
        Map<String, Scored> strongest = new HashMap<>();
        Map<String, Integer> home = new HashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            for (Scored one : rows.get(row).features()) {
                if (!one.filler() && strongest.merge(one.heading(), one, BinaryOperator.minBy(stronger)) == one) {
                    home.put(one.heading(), row);
                }
            }
        }
        return chosen.stream()
                .sorted(Comparator.comparing((String name) -> home.get(name)).thenComparing(strongest::get, stronger))
                .toList();
    }

    /** Those that have no direction come first, since the map says least of them. */
    private static List<Panel> shapes(List<Label> labels) {
        record Owned(Label label, Scored one) {}
        return labels.stream()
                .flatMap(label -> label.features().stream().map(one -> new Owned(label, one)))
                .filter(own -> own.one().curve() != null && own.one().curve().adds().length <= MOST_VALUES)
                .sorted(Comparator.comparing((Owned own) -> own.one().direction() != null)
                        .thenComparing(own -> -own.one().score()))
                .limit(MOST_SHAPES)
                .map(own -> new Panel(
                        own.label().label(), own.one().feature(), own.one().curve()))
                .toList();
    }
}
