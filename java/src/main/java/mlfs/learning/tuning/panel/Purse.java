package mlfs.learning.tuning.panel;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mlfs.learning.ColumnPlan;
import mlfs.learning.Costs;

/** The columns that a panel holds, and what the limits on their number and price leave for others. */
final class Purse {
    /** Prices are added as doubles here, whose rounding must not shut out a panel that costs just the limit. */
    private static final double ROUNDING = 1e-12;

    private final int most;
    private final double maxCost;
    private final double[] prices;

    /** By column, and by group the columns that are held. A column without a price is a group of its own. */
    private final int[] groups;

    private final Map<Integer, List<Integer>> held = new HashMap<>();

    /** By column, how many of the offers that were taken have it. */
    private final int[] holders;

    private int count;
    private double spent;

    Purse(List<String> columns, ColumnPlan plan) {
        most = plan.most() == null ? Integer.MAX_VALUE : plan.most();
        maxCost = plan.maxCost() == null
                ? Double.POSITIVE_INFINITY
                : plan.maxCost().doubleValue();
        prices = new double[columns.size()];
        groups = new int[prices.length];
        holders = new int[prices.length];
        for (int column = 0; column < prices.length; column++) {
            Costs.Price price =
                    plan.maxCost() == null ? null : plan.costs().byColumn().get(columns.get(column));
            prices[column] = price == null ? 0 : price.amount().doubleValue();
            groups[column] = price == null ? -1 - column : price.group();
        }
    }

    int group(int column) {
        return groups[column];
    }

    /** The share of the limits that taking these columns would use; infinite if they do not fit. */
    double share(int[] columns) {
        int more = 0;
        double price = 0;
        for (int place = 0; place < columns.length; place++) {
            int column = columns[place];
            more += holders[column] == 0 ? 1 : 0;
            // Columns of one group stand together, and the dearest of them is paid for.
            double dearest = prices[column];
            for (; place + 1 < columns.length && groups[columns[place + 1]] == groups[column]; place++) {
                more += holders[columns[place + 1]] == 0 ? 1 : 0;
                dearest = Math.max(dearest, prices[columns[place + 1]]);
            }
            price += dearest == 0 ? 0 : Math.max(0, dearest - paid(groups[column]));
        }
        if (more > most - count || price > 0 && spent + price > maxCost * (1 + ROUNDING)) {
            return Double.POSITIVE_INFINITY;
        }
        return (double) more / most + (price == 0 ? 0 : price / maxCost);
    }

    /** How many of a limited number of places these columns would fill, and at least 1. */
    int places(int[] columns) {
        int more = 0;
        for (int column : columns) {
            more += holders[column] == 0 ? 1 : 0;
        }
        return most == Integer.MAX_VALUE ? 1 : Math.max(1, more);
    }

    private double paid(int group) {
        double dearest = 0;
        for (int column : held.getOrDefault(group, List.of())) {
            dearest = Math.max(dearest, prices[column]);
        }
        return dearest;
    }

    void take(int[] columns) {
        for (int column : columns) {
            if (holders[column]++ == 0) {
                held.computeIfAbsent(groups[column], group -> new ArrayList<>()).add(column);
            }
        }
        recount();
    }

    void giveBack(int[] columns) {
        for (int column : columns) {
            if (--holders[column] == 0) {
                held.get(groups[column]).remove((Integer) column);
            }
        }
        recount();
    }

    private void recount() {
        held.values().removeIf(List::isEmpty);
        count = held.values().stream().mapToInt(List::size).sum();
        spent = held.keySet().stream().mapToDouble(this::paid).sum();
    }

    BitSet columns() {
        BitSet columns = new BitSet();
        held.values().forEach(own -> own.forEach(columns::set));
        return columns;
    }
}
