package mlfs.io;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.io.assembly.OpenFile;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.Wording;
import mlfs.io.table.Expected;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;
import mlfs.io.table.Wanted;
import mlfs.learning.Costs;

/** Reads a table of input columns with their prices and, if they have any, their groups. */
public final class CostsFile {
    public static final Option<String> OPTION = Option.text(
            "costs",
            "FILE",
            null,
            "The columns' prices, in a table with the header column,cost or column,cost,group. A group is paid for"
                    + " once, and a panel uses no column without a price.");

    private static final String FORM = " Give it the header column,cost or column,cost,group, and a row a column.";

    private CostsFile() {}

    public static Costs read(Path file) {
        OpenFile.checkReadable(file);
        try (OpenFile open = OpenFile.of(file, Options.DEFAULTS, Expected.TRAINING, Job.silent())) {
            if (open.table() == null) {
                throw new InputException(file + " is no table of costs." + FORM);
            }
            TableHeader header = open.table().header();
            int cost = first(header, "cost", "costs", "price");
            int group = first(header, "group", "groups");
            int name = first(header, "column", "feature", "name");
            if (name == TableHeader.ABSENT) {
                name = IntStream.range(0, header.fields().size())
                        .filter(index -> index != cost && index != group)
                        .findFirst()
                        .orElse(TableHeader.ABSENT);
            }
            if (cost == TableHeader.ABSENT || name == TableHeader.ABSENT) {
                throw new InputException(file + " has the header " + Wording.names(header.names()) + "." + FORM);
            }
            BitSet all = new BitSet();
            all.set(0, header.fields().size());
            RawTable table = open.table().read(new Wanted(all, new BitSet()), ChunkSize.ALL);
            return costs(table, table.texts()[name], table.texts()[cost], group < 0 ? null : table.texts()[group]);
        }
    }

    private static int first(TableHeader header, String... names) {
        return Stream.of(names)
                .mapToInt(header::find)
                .filter(index -> index != TableHeader.ABSENT)
                .findFirst()
                .orElse(TableHeader.ABSENT);
    }

    /** An empty cost is the group's, since people write the price of a test only once. */
    private static Costs costs(RawTable table, List<String> names, List<String> amounts, List<String> groups) {
        Map<String, Integer> rowsByName = new HashMap<>();
        Map<String, Integer> groupsByName = new HashMap<>();
        Map<Integer, BigDecimal> byGroup = new HashMap<>();
        int[] groupOf = new int[table.rowCount()];
        BigDecimal[] own = new BigDecimal[groupOf.length];
        for (int row = 0; row < groupOf.length; row++) {
            if (rowsByName.putIfAbsent(names.get(row), row) != null) {
                throw new InputException(table.places().apply(row) + ": " + Wording.quoted(names.get(row))
                        + " has a price already. Give each column one row.");
            }
            int first = row;
            String group = groups == null ? "" : groups.get(row).strip();
            groupOf[row] = group.isEmpty() ? row : groupsByName.computeIfAbsent(group, key -> first);
            if (!amounts.get(row).isBlank()) {
                own[row] = amount(table, row, amounts.get(row).strip());
                byGroup.merge(groupOf[row], own[row], BigDecimal::max);
            }
        }
        Map<String, Costs.Price> prices = new LinkedHashMap<>();
        for (int row = 0; row < groupOf.length; row++) {
            BigDecimal amount = own[row] != null ? own[row] : byGroup.get(groupOf[row]);
            if (amount != null) {
                prices.put(names.get(row), new Costs.Price(amount, groupOf[row]));
            }
        }
        return new Costs(prices);
    }

    private static BigDecimal amount(RawTable table, int row, String cell) {
        double amount = table.decimalMark().parse(cell);
        if (!(amount >= 0) || Double.isInfinite(amount)) {
            throw new InputException(table.places().apply(row) + ": " + Wording.quoted(cell)
                    + " is no price. Give a number from 0 up, without a currency.");
        }
        return BigDecimal.valueOf(amount);
    }
}
