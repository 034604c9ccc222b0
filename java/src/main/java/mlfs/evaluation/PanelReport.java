package mlfs.evaluation;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.common.TextTable;
import mlfs.io.source.Wording;
import mlfs.learning.Costs;
import mlfs.learning.Model;
import mlfs.options.PanelOptions;
import mlfs.selection.Ranking;

/**
 * The input columns that a model reads: the list to take to the laboratory.
 *
 * @param columns those that gain most come first
 * @param cost of those that have a price; null without prices
 */
public record PanelReport(List<Member> columns, BigDecimal cost) {
    private static final int MOST_LABELS_NAMED = 3;

    /**
     * @param gain the sum of its features' scores in all labels
     * @param cost what it adds to the price of the columns before it; null if it has no price
     */
    public record Member(String column, double gain, BigDecimal cost, List<String> labels) {}

    /** Null unless the options ask for a panel or give prices. */
    public static PanelReport of(Model model, Options options) {
        return PanelOptions.isPanel(options) || options.has(PanelOptions.COSTS)
                ? of(model, PanelOptions.costs(options))
                : null;
    }

    /** {@code costs} may be null. */
    public static PanelReport of(Model model, Costs costs) {
        Map<String, Set<String>> users = new LinkedHashMap<>();
        Map<String, Double> gains = new HashMap<>();
        model.usedFeatures().stream()
                .forEach(feature -> users.putIfAbsent(columnOf(model, feature), new LinkedHashSet<>()));
        for (int label = 0; label < model.schema().labels().size(); label++) {
            Ranking own = model.features(label);
            for (int rank = 0; rank < own.size(); rank++) {
                // A chain's links also read labels.
                if (own.features()[rank] < model.schema().features().size()) {
                    String column = columnOf(model, own.features()[rank]);
                    users.get(column).add(model.schema().labels().name(label));
                    gains.merge(column, own.scores()[rank], Double::sum);
                }
            }
        }
        List<String> names = users.keySet().stream()
                .sorted(Comparator.comparingDouble(column -> -gains.getOrDefault(column, 0.0)))
                .toList();
        List<Member> members = new ArrayList<>();
        Map<Integer, BigDecimal> paid = new HashMap<>();
        for (String name : names) {
            Costs.Price price = costs == null ? null : costs.byColumn().get(name);
            BigDecimal added = null;
            if (price != null) {
                BigDecimal before = paid.getOrDefault(price.group(), BigDecimal.ZERO);
                added = paid.merge(price.group(), price.amount(), BigDecimal::max)
                        .subtract(before);
            }
            members.add(new Member(name, gains.getOrDefault(name, 0.0), added, List.copyOf(users.get(name))));
        }
        return new PanelReport(members, costs == null ? null : costs.of(names));
    }

    private static String columnOf(Model model, int feature) {
        return model.schema().features().get(feature).input().name();
    }

    /** For people: the table, and a sentence. */
    public List<String> lines() {
        List<String> header = new ArrayList<>(List.of("column", "gain", "used by"));
        List<List<?>> rows = new ArrayList<>();
        for (Member member : columns) {
            List<Object> row = new ArrayList<>(List.of(member.column, member.gain, users(member)));
            if (cost != null) {
                row.add(2, member.cost == null ? "" : Costs.text(member.cost));
            }
            rows.add(row);
        }
        if (cost != null) {
            header.add(2, "cost");
        }
        List<String> lines = new ArrayList<>(rows.isEmpty() ? List.of() : TextTable.lines(header, rows));
        long unpriced =
                columns.stream().map(Member::cost).filter(Objects::isNull).count();
        lines.add("");
        lines.add("The panel has " + Wording.count(columns.size(), "column")
                + (cost == null ? "" : " and costs " + Costs.text(cost))
                + (cost == null || unpriced == 0 ? "" : ", not counting " + unpriced + " without a price")
                + ". New rows need no others.");
        return lines;
    }

    private static String users(Member member) {
        return member.labels.size() > MOST_LABELS_NAMED
                ? member.labels.size() + " labels"
                : Spelling.some(member.labels);
    }
}
