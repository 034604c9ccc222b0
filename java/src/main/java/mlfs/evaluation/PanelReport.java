package mlfs.evaluation;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.io.source.Wording;
import mlfs.learning.Costs;
import mlfs.learning.Model;
import mlfs.options.PanelOptions;
import mlfs.selection.Ranking;

/**
 * The input columns that a model reads: the list to take to the laboratory.
 *
 * @param columns those that gain most come first
 * @param cost of them all; null without prices
 */
public record PanelReport(List<Member> columns, BigDecimal cost) {
    /**
     * @param gain the sum of its features' scores in all labels
     * @param cost what it adds to the price of the columns before it; null without prices
     */
    public record Member(String column, double gain, BigDecimal cost, List<String> labels) {}

    /** Null unless the options ask for a panel. */
    public static PanelReport of(Model model, Options options) {
        return PanelOptions.isPanel(options) ? of(model, PanelOptions.costs(options)) : null;
    }

    /** {@code costs} may be null. */
    public static PanelReport of(Model model, Costs costs) {
        Map<String, Set<String>> users = new LinkedHashMap<>();
        Map<String, Double> gains = new HashMap<>();
        for (int label = 0; label < model.schema().labels().size(); label++) {
            Ranking own = model.features(label);
            for (int rank = 0; rank < own.size(); rank++) {
                String column = model.schema()
                        .features()
                        .get(own.features()[rank])
                        .input()
                        .name();
                users.computeIfAbsent(column, key -> new LinkedHashSet<>())
                        .add(model.schema().labels().name(label));
                gains.merge(column, own.scores()[rank], Double::sum);
            }
        }
        List<String> names = users.keySet().stream()
                .sorted(Comparator.comparingDouble(column -> -gains.get(column)))
                .toList();
        List<Member> members = new ArrayList<>();
        for (String name : names) {
            int place = members.size();
            BigDecimal added = costs == null
                    ? null
                    : costs.of(names.subList(0, place + 1)).subtract(costs.of(names.subList(0, place)));
            members.add(new Member(name, gains.get(name), added, List.copyOf(users.get(name))));
        }
        return new PanelReport(members, costs == null ? null : costs.of(names));
    }

    public List<String> header() {
        return cost == null ? List.of("column", "gain", "used by") : List.of("column", "gain", "cost", "used by");
    }

    /** For people, under the {@link #header}. */
    public List<List<?>> rows() {
        return columns.stream()
                .<List<?>>map(own -> cost == null
                        ? List.of(own.column, own.gain, users(own))
                        : List.of(own.column, own.gain, Costs.text(own.cost), users(own)))
                .toList();
    }

    private static String users(Member member) {
        return member.labels.size() > 3 ? member.labels.size() + " labels" : Spelling.some(member.labels);
    }

    public String sentence() {
        return "The panel has " + Wording.count(columns.size(), "column")
                + (cost == null ? "" : ", and costs " + Costs.text(cost)) + ". New rows need no others.";
    }
}
