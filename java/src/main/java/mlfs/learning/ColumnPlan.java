package mlfs.learning;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Spelling;
import mlfs.data.Block;
import mlfs.data.Dataset;
import mlfs.data.InputColumn;
import mlfs.data.Kind;

/**
 * Which input columns a model must read, and how many it may. A limit makes it a panel.
 *
 * @param kept the columns that are forced in, as the user typed them
 * @param most the limit on their number, or null
 * @param costs their prices, or null
 * @param maxCost the limit on their price, or null
 */
public record ColumnPlan(List<String> kept, Integer most, Costs costs, BigDecimal maxCost) {
    /** Weights without a penalty cost a dense column each, and so many of them would fit the rows by themselves. */
    private static final int MOST_KEPT_WEIGHTS = 1000;

    public boolean isPanel() {
        return most != null || maxCost != null;
    }

    /** With prices, a panel may choose only among the columns that have one. */
    public boolean isPriced(String column) {
        return costs == null || costs.byColumn().containsKey(column);
    }

    /** Refuses what cannot be met on this data, and says where the plan may not do what it was meant to. */
    public void check(Dataset data, Size size, Job job) {
        List<String> forced = names(keptColumns(data));
        int[] features = keptFeatures(data);
        int weights = IntStream.of(features)
                .map(feature -> Math.max(1, data.feature(feature).values().size() - 1))
                .sum();
        if (weights > MOST_KEPT_WEIGHTS) {
            throw new InputException("The kept columns need " + weights + " weights a label, one for each value, and"
                    + " at most " + MOST_KEPT_WEIGHTS + " can be kept. Keep fewer, or merge their values.");
        }
        if (size instanceof Size.Budget budget && features.length > budget.perLabel()) {
            throw new InputException("The " + features.length + " kept features count among a label's "
                    + budget.perLabel() + ". Allow more, or keep fewer.");
        }
        if (most != null && forced.size() > most) {
            throw new InputException("The " + forced.size() + " kept columns count among the panel's " + most
                    + ". Allow more columns, or keep fewer.");
        }
        if (isPanel()) {
            List<Block> blocks = data.schema().blocks();
            if (costs != null) {
                checkCosts(names(blocks), forced, job);
            }
            noticeWideColumns(blocks, job);
        }
    }

    private void checkCosts(List<String> columns, List<String> forced, Job job) {
        List<String> priced = columns.stream().filter(this::isPriced).toList();
        Set<String> known = Set.copyOf(columns);
        List<String> strangers = costs.byColumn().keySet().stream()
                .filter(name -> !known.contains(name))
                .toList();
        if (priced.isEmpty()) {
            throw new InputException("No input column has a price. The columns are " + Spelling.some(columns)
                    + ", and the prices are for " + (strangers.isEmpty() ? "none" : Spelling.some(strangers)) + ".");
        }
        if (maxCost != null && costs.of(forced).compareTo(maxCost) > 0) {
            throw new InputException("The kept columns cost " + Costs.text(costs.of(forced)) + ", which is over the"
                    + " limit of " + Costs.text(maxCost) + ". Raise it, or keep fewer.");
        }
        BigDecimal cheapest = priced.stream()
                .map(name -> costs.byColumn().get(name).amount())
                .reduce(BigDecimal::min)
                .orElseThrow();
        if (maxCost != null && forced.isEmpty() && cheapest.compareTo(maxCost) > 0) {
            throw new InputException("No column is within the cost limit of " + Costs.text(maxCost)
                    + ": the cheapest costs " + Costs.text(cheapest) + ". Raise the limit.");
        }
        List<String> unpriced = columns.stream()
                .filter(name -> !isPriced(name) && !forced.contains(name))
                .toList();
        if (!unpriced.isEmpty()) {
            job.notice("Columns without a price are left out of the panel: " + Spelling.some(unpriced)
                    + ". Give a free one the price 0.");
        }
        if (!strangers.isEmpty()) {
            job.notice("These have a price but are no input columns: " + Spelling.some(strangers) + "."
                    + Spelling.suggestion(strangers.get(0), unpriced));
        }
    }

    /** Whoever asks for 30 columns of one text means 30 words. */
    private void noticeWideColumns(List<Block> blocks, Job job) {
        List<Block> wide = blocks.stream()
                .filter(block -> !block.input().kind().isOneFeature())
                .toList();
        if (most != null && most >= blocks.size() && !wide.isEmpty()) {
            InputColumn first = wide.get(0).input();
            job.notice("A panel of " + most + " leaves nothing out: the data has " + blocks.size() + " input column"
                    + (blocks.size() == 1 ? "" : "s") + ", since the " + first.kind() + " '" + first.name()
                    + "' counts as one. To limit the terms or features that labels read, give a budget.");
        }
    }

    private static List<String> names(List<Block> blocks) {
        return blocks.stream().map(block -> block.input().name()).toList();
    }

    /** The columns that are forced in. A name that is no column's is a list separated by commas. */
    public List<Block> keptColumns(Dataset data) {
        if (kept.isEmpty()) {
            return List.of();
        }
        Map<String, Block> byName = new LinkedHashMap<>();
        data.schema().blocks().forEach(block -> byName.put(block.input().name(), block));
        List<Block> found = new ArrayList<>();
        for (String typed : kept) {
            for (String name : byName.containsKey(typed) ? new String[] {typed} : typed.split(",", -1)) {
                found.add(find(byName.containsKey(name) ? name : name.strip(), byName, data));
            }
        }
        return found.stream().distinct().toList();
    }

    /** The rising features that every label gets without a penalty. Labels still select among a kept text's terms. */
    public int[] keptFeatures(Dataset data) {
        return keptColumns(data).stream()
                .filter(block -> block.input().kind() != Kind.TEXT)
                .flatMapToInt(block -> Arrays.stream(block.features()))
                .sorted()
                .toArray();
    }

    private static Block find(String name, Map<String, Block> byName, Dataset data) {
        List<String> alike = byName.containsKey(name)
                ? List.of(name)
                : byName.keySet().stream().filter(name::equalsIgnoreCase).toList();
        if (alike.size() == 1) {
            return byName.get(alike.get(0));
        }
        boolean hasOtherRole = Stream.concat(data.asides().keySet().stream(), data.hierarchy().names().stream())
                .anyMatch(name::equals);
        throw new InputException(
                hasOtherRole
                        ? "'" + name + "' cannot be kept: it was read as a label, an id, a group or a fold, and not as"
                                + " an input column. Read it without that role."
                        : "There is no input column '" + name + "' to keep. The input columns are "
                                + Spelling.some(byName.keySet()) + "." + Spelling.suggestion(name, byName.keySet()));
    }
}
