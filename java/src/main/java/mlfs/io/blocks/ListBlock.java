package mlfs.io.blocks;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.data.InputColumn;
import mlfs.io.labels.ListLiteral;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Padding;
import mlfs.io.table.Typed;

/** A column of lists gives a 0/1 feature for each item. A missing list has no items. */
final class ListBlock {
    /** A quoted item, or a bare one up to the next separator. */
    private static final Pattern ITEM =
            Pattern.compile("(?s)\"((?:[^\"\\\\]++|\\\\.)*+)\"|'((?:[^'\\\\]++|\\\\.)*+)'|([^\\s,;|][^,;|]*+)");

    private static final Pattern BETWEEN = Pattern.compile("[,;|]");
    private static final Pattern SPACED_NUMBERS = Pattern.compile("[-+.\\deE\\s]+");
    private static final Pattern WHOLE = Pattern.compile("-?\\d+\\.0");
    private static final Set<String> NULLS = Set.of("null", "None", "nan", "NaN");

    private ListBlock() {}

    static List<Typed> read(InputColumn input, RawColumn cells, List<Feature> known, Job job) {
        Map<String, Column.Builder> byItem = new HashMap<>();
        known.forEach(feature -> byItem.put(feature.term(), new Column.Builder()));
        cells.text().forEachRow((row, cell) -> {
            job.checkCancelled();
            for (String item : input.isMissing(cell) ? List.<String>of() : items(cell)) {
                Column.Builder rows =
                        known.isEmpty() ? byItem.computeIfAbsent(item, key -> new Column.Builder()) : byItem.get(item);
                if (rows != null) {
                    rows.add(row, 1);
                }
            }
            InputLimit.COLUMNS.check(byItem.size(), cells.name());
        });
        return byItem.keySet().stream()
                .sorted()
                .map(item -> new Typed(
                        Feature.presence(input, item), byItem.get(item).build()))
                .toList();
    }

    static boolean isBracketed(String cell) {
        return cell.startsWith("[") && cell.endsWith("]");
    }

    /** The items of a list as JSON, Python or NumPy write it, or else between commas, semicolons and bars. */
    static List<String> items(String cell) {
        if (!isBracketed(cell)) {
            return tidy(BETWEEN.splitAsStream(cell));
        }
        return tidy(ITEM.matcher(cell).region(1, cell.length() - 1).results().flatMap(item -> {
            String quoted = item.group(1) == null ? item.group(2) : item.group(1);
            return quoted == null ? bare(item.group(3).strip()) : Stream.of(ListLiteral.unescape(quoted));
        }));
    }

    /** NumPy prints numbers without commas, and pandas makes 3.0 of 3 beside a missing number. */
    private static Stream<String> bare(String item) {
        return (SPACED_NUMBERS.matcher(item).matches() ? Stream.of(item.split("\\s+")) : Stream.of(item))
                .filter(own -> !NULLS.contains(own))
                .map(own -> WHOLE.matcher(own).matches() ? own.substring(0, own.length() - 2) : own)
                .map(own -> own.equals("True") || own.equals("False") ? own.toLowerCase(Locale.ROOT) : own);
    }

    private static List<String> tidy(Stream<String> items) {
        return items.map(item -> Padding.wellFormed(Padding.stripped(item)))
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
