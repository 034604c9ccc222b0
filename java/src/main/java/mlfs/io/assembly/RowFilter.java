package mlfs.io.assembly;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Options;
import mlfs.data.Cells;
import mlfs.io.ReadOptions;
import mlfs.io.source.Padding;
import mlfs.io.source.Wording;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;

/** The rows that {@code --where} keeps. */
final class RowFilter {
    private record Condition(int column, boolean equal, String value) {}

    private final Map<Integer, List<Condition>> byColumn;

    RowFilter(TableHeader header, Options options) {
        byColumn = options.all(ReadOptions.WHERE).stream()
                .map(typed -> condition(typed, header))
                .collect(Collectors.groupingBy(Condition::column));
    }

    /** A column's name may hold an equals sign, so the text is cut at the first one that follows a name. */
    private static Condition condition(String typed, TableHeader header) {
        int equals = IntStream.range(1, typed.length())
                .filter(at -> typed.charAt(at) == '=' && header.find(name(typed, at)) != TableHeader.ABSENT)
                .findFirst()
                .orElse(typed.indexOf('='));
        return new Condition(
                header.require(name(typed, equals), ReadOptions.WHERE),
                typed.charAt(equals - 1) != '!',
                Padding.stripped(typed.substring(equals + 1)));
    }

    private static String name(String typed, int equals) {
        return typed.substring(0, typed.charAt(equals - 1) == '!' ? equals - 1 : equals);
    }

    Set<Integer> columns() {
        return byColumn.keySet();
    }

    /** Whether all the rows that are kept have one value in this column. */
    boolean fixes(int column) {
        return byColumn.getOrDefault(column, List.of()).stream()
                        .filter(Condition::equal)
                        .count()
                == 1;
    }

    RawTable apply(RawTable table) {
        if (byColumn.isEmpty()) {
            return table;
        }
        BitSet dropped = new BitSet();
        byColumn.forEach((column, conditions) -> {
            Map<String, Boolean> verdicts = new HashMap<>();
            table.text(column).forEachRow((row, cell) -> {
                if (!verdicts.computeIfAbsent(cell, key -> keeps(cell, conditions))) {
                    dropped.set(row);
                }
            });
        });
        return table.within(IntStream.range(0, table.rowCount())
                .filter(row -> !dropped.get(row))
                .toArray());
    }

    private static boolean keeps(String cell, List<Condition> conditions) {
        Predicate<Condition> matches = condition -> isSame(cell, condition.value);
        List<Condition> wanted = conditions.stream().filter(Condition::equal).toList();
        return (wanted.isEmpty() || wanted.stream().anyMatch(matches))
                && conditions.stream().filter(condition -> !condition.equal).noneMatch(matches);
    }

    /** Formats spell flags and fractions in their own ways, but 007 is not 7, nor one long id another. */
    private static boolean isSame(String cell, String value) {
        boolean digits = cell.matches("\\d+") && value.matches("\\d+");
        return cell.equals(value) || !digits && Cells.numberOrFlag(cell) == Cells.numberOrFlag(value);
    }

    /** As {@link #apply}, for a table that must keep some rows. */
    RawTable applyToAll(RawTable table, Object file) {
        RawTable kept = apply(table);
        if (kept.rowCount() == 0 && table.rowCount() > 0) {
            int column = columns().iterator().next();
            throw new InputException(ReadOptions.WHERE + " keeps no row of " + file + ". The column "
                            + Wording.quoted(table.fields().get(column).name()) + " holds "
                            + Wording.names(
                                    table.text(column).stream().distinct().toList()) + ".")
                    .about(ReadOptions.WHERE);
        }
        return kept;
    }
}
