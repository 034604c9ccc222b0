package mlfs.evaluation.review;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Schema;
import mlfs.io.Csv;
import mlfs.io.ReadOptions;
import mlfs.io.labels.TagCell;

/**
 * Rows for a person or an annotation tool. Each starts with what names it and its texts, under the data's own column
 * names.
 *
 * @param rows their cells, of which some are lists of tags
 * @param separator what stands between tags in CSV; null for the usual one
 */
public record ReviewTable(List<String> header, List<List<Object>> rows, String separator) {
    /** The column that counts the data's rows from 1. */
    private static final String ROW = "row";

    private static final ObjectMapper JSON = new ObjectMapper();

    /** The asides that show a row: its id and its texts. The rows were read with the options {@code reading}. */
    public static List<String> shown(Schema schema, Options reading, Dataset rows) {
        return Stream.of(
                        reading.all(ReadOptions.ID).stream(),
                        reading.all(ReadOptions.TEXT).stream(),
                        schema.features().stream().filter(Feature::isWord).map(Feature::textColumn))
                .flatMap(Function.identity())
                .distinct()
                .filter(rows.asides()::containsKey)
                .toList();
    }

    public static String tagColumn(Options reading) {
        List<String> lists = reading.all(ReadOptions.LABEL_LIST);
        return lists.size() == 1 ? lists.get(0) : "tags";
    }

    /** Our own columns give way to the user's of the same name. */
    public static ReviewTable of(
            boolean numbered, List<String> shown, List<String> ours, List<List<Object>> rows, Options reading) {
        List<String> header = new ArrayList<>(shown);
        UnaryOperator<String> free = name -> Stream.iterate(name, taken -> taken + "_")
                .filter(own -> !header.contains(own))
                .findFirst()
                .orElseThrow();
        ours.forEach(name -> header.add(free.apply(name)));
        if (numbered) {
            header.add(0, free.apply(ROW));
        }
        return new ReviewTable(header, rows, reading.get(ReadOptions.TAG_SEPARATOR));
    }

    /** JSON lines or CSV. */
    public String text(boolean json) {
        return json ? jsonLines() : csv();
    }

    private String csv() {
        return rows.stream()
                .map(row -> Csv.line(row.stream().map(this::inOneCell).toList()))
                .collect(Collectors.joining("", Csv.line(header), ""));
    }

    private Object inOneCell(Object cell) {
        if (!(cell instanceof List<?> list)) {
            return cell;
        }
        List<String> tags = list.stream().map(Object::toString).toList();
        return separator == null ? TagCell.write(tags) : String.join(separator, tags);
    }

    private String jsonLines() {
        StringBuilder lines = new StringBuilder();
        for (List<Object> row : rows) {
            Map<String, Object> object = new LinkedHashMap<>();
            header.forEach(name -> object.put(name, row.get(object.size())));
            lines.append(JSON.valueToTree(object).toString()).append('\n');
        }
        return lines.toString();
    }
}
