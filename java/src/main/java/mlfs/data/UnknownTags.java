package mlfs.data;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The tags of test rows that are no labels of the model. They travel as an aside, so that the rows keep the model's
 * schema, and every measure counts them as missed.
 */
public final class UnknownTags {
    /** No column has this name. */
    private static final String ASIDE = "\0unknown tags";

    private static final String SEPARATOR = "\0";

    private UnknownTags() {}

    /** The rows with those of the listed labels that come after their own. */
    public static Dataset with(Dataset rows, Hierarchy listed, List<Column> columns) {
        String[] cells = new String[rows.rowCount()];
        Arrays.fill(cells, "");
        for (int tag = rows.labelCount(); tag < listed.size(); tag++) {
            for (int row : columns.get(tag).presentRows()) {
                cells[row] += listed.name(tag) + SEPARATOR;
            }
        }
        Map<String, List<String>> asides = new LinkedHashMap<>(rows.asides());
        // Even if there are none, because joined files keep only the asides that all of them have.
        asides.put(ASIDE, Arrays.asList(cells));
        return rows.withAsides(asides);
    }

    public static List<String> of(Dataset rows, int row) {
        List<String> cells = rows.asides().get(ASIDE);
        return cells == null || cells.get(row).isEmpty()
                ? List.of()
                : List.of(cells.get(row).split(SEPARATOR));
    }

    /** How many rows have each tag, by name. */
    public static Map<String, Long> counts(Dataset rows) {
        Map<String, Long> counts = new TreeMap<>();
        for (int row = 0; row < rows.rowCount(); row++) {
            of(rows, row).forEach(tag -> counts.merge(tag, 1L, Long::sum));
        }
        return counts;
    }
}
