package mlfs.io.arff;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlfs.common.Job;
import mlfs.data.Cells;
import mlfs.io.source.Lines;
import mlfs.io.table.Field;
import mlfs.io.table.TableHeader;

/** Weka counts the attributes of a sparse row from 0, and Clus from 1. A file in Clus's dialect may do either. */
final class SparseNumbering {
    private static final int LOOK = 1 << 20;
    private static final Pattern CELL = Pattern.compile("(?m)(?:^\\h*+\\{|\\G,)\\h*+(\\d{1,9})\\h++([^,}\\v]*+)");

    private SparseNumbering() {}

    /** The index of the first attribute, by the first cell that fits only one of the two ways. */
    static int first(TableHeader header, Lines lines, Job job) {
        int labels = header.hierarchical();
        if (labels == TableHeader.ABSENT) {
            return 0;
        }
        List<Field> fields = header.fields();
        String rows = lines.peek(LOOK);
        if (rows.indexOf('{') < 0) {
            return 0;
        }
        Matcher cell = CELL.matcher(rows);
        boolean sparse = false;
        while (cell.find()) {
            sparse = true;
            int index = Integer.parseInt(cell.group(1));
            if (index == 0 || index == fields.size()) {
                return index == 0 ? 0 : 1;
            }
            String value = cell.group(2).strip().replaceAll("^['\"]|['\"]$", "");
            if (index < fields.size() && fits(value, fields.get(index)) != fits(value, fields.get(index - 1))) {
                return fits(value, fields.get(index)) ? 0 : 1;
            }
        }
        if (sparse) {
            job.notice(header.file() + ": the sparse rows are read with attributes counted from 0, as Weka counts. If"
                    + " they count from 1, as Clus does, give the first row a cell for the last attribute.");
        }
        return 0;
    }

    private static boolean fits(String value, Field field) {
        return value.equals("?")
                || switch (field.type()) {
                    case NUMERIC -> !Double.isNaN(Cells.number(value));
                    case NOMINAL -> field.values().contains(value);
                    case HIERARCHICAL -> {
                        String label = value.split("@", -1)[0].strip();
                        yield field.values().stream()
                                .anyMatch(path -> path.equals(label)
                                        || List.of(path.split("/")).contains(label)
                                        || path.startsWith(label + "/"));
                    }
                    default -> true;
                };
    }
}
