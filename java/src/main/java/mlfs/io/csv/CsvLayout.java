package mlfs.io.csv;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mlfs.common.Options;
import mlfs.io.ReadOptions;
import mlfs.io.source.Padding;
import mlfs.io.source.TextFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;

/**
 * How a table was saved: what separates its cells, and which rows are skipped, and how many more stand above its
 * header.
 *
 * @param agreeing how many of the first records are as wide as the table, which is the evidence for this layout
 * @param firstRecords the cells of the header and of some rows
 */
record CsvLayout(
        CSVFormat format,
        SkippedRows skipped,
        int headerRecord,
        int width,
        int agreeing,
        List<List<String>> firstRecords) {
    private static final int RECORDS_JUDGED = 40;
    private static final int FIRST_LOOK = 1 << 16;
    private static final int LONGEST_LOOK = 1 << 21;
    private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=([,;|\t])\"?[\r\n]");

    private record Shape(List<String> cells, int width, int filled, boolean startsEmpty) {}

    /** {@code columns} are those that a model reads. A first line that is one of them is a header of one column. */
    static CsvLayout of(TextFile file, Options options, List<String> columns) {
        int length = FIRST_LOOK;
        SkippedRows skipped = Objects.requireNonNullElse(options.get(ReadOptions.SKIP_ROWS), SkippedRows.NONE);
        while (length < LONGEST_LOOK
                && file.peek(length).length() == length
                && file.peek(length).lines().count() - skipped.last() < RECORDS_JUDGED) {
            length *= 2;
        }
        String start = file.peek(length);
        String delimiter = options.get(ReadOptions.DELIMITER);
        Matcher hint = EXCEL_HINT.matcher(start);
        if (hint.lookingAt()) {
            delimiter = delimiter == null ? hint.group(1) : delimiter;
            skipped = skipped.last() == 0 ? new SkippedRows(1, 1) : skipped;
        }
        char usual = delimiter != null
                ? delimiter.charAt(0)
                : TextFile.extension(file.path()).equals("tsv") ? '\t' : ',';
        CsvLayout oneColumn = new CsvLayout(oneColumn(usual), skipped, 0, 1, 0, List.of());
        String firstLine = Padding.stripped(start.lines().findFirst().orElse("").replace("\"", ""));
        if (columns.contains(firstLine) && !skipped.has(1)) {
            return oneColumn;
        }
        List<CsvLayout> layouts = new ArrayList<>();
        for (char separator : (delimiter == null ? ",;\t|" : delimiter).toCharArray()) {
            for (CSVFormat format :
                    separator == '\t' ? List.of(format('\t'), bareTabs()) : List.of(format(separator))) {
                if (start.indexOf(separator) >= 0) {
                    List<Shape> shapes = shapes(start, start.length() == length, format, skipped);
                    layouts.add(judge(format, skipped, shapes, !options.has(ReadOptions.SKIP_ROWS)));
                }
            }
        }
        return layouts.stream()
                .filter(layout -> layout.width > 1)
                .max(Comparator.comparingInt(CsvLayout::agreeing).thenComparingInt(CsvLayout::width))
                .orElse(oneColumn);
    }

    /** Qualtrics puts a row of questions and one of their ids under the header. */
    boolean hasSurveyRows() {
        return firstRecords.size() > 2
                && firstRecords.get(2).stream().allMatch(cell -> cell.startsWith("{\"ImportId\""));
    }

    /** Tab-separated text often has quotes that enclose nothing. */
    private static CSVFormat bareTabs() {
        return format('\t').builder().setQuote(null).get();
    }

    private static CSVFormat format(char separator) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    /** In this mode the parser gives null for an empty line, and an empty text for a pair of quotes. */
    private static CSVFormat oneColumn(char separator) {
        return format(separator).builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();
    }

    private static List<Shape> shapes(String start, boolean cut, CSVFormat format, SkippedRows skipped) {
        List<Shape> shapes = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(start, format)) {
            for (CSVRecord record : parser) {
                if (skipped.has(record.getRecordNumber())) {
                    continue;
                }
                int filled =
                        (int) record.stream().filter(cell -> !cell.isBlank()).count();
                shapes.add(new Shape(
                        record.toList(), record.size(), filled, record.get(0).isBlank()));
                if (shapes.size() == RECORDS_JUDGED) {
                    return shapes;
                }
            }
        } catch (IOException | UncheckedIOException brokenQuotes) {
            // The records before the fault are all the evidence there is. Reading reports the fault.
            return shapes;
        }
        return cut && shapes.size() > 1 ? shapes.subList(0, shapes.size() - 1) : shapes;
    }

    private static CsvLayout judge(CSVFormat format, SkippedRows skipped, List<Shape> shapes, boolean mayHaveTitle) {
        Map.Entry<Integer, Long> usual = shapes.stream()
                .filter(shape -> shape.filled > 0)
                .collect(Collectors.groupingBy(Shape::width, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .orElse(Map.entry(0, 0L));
        int width = usual.getKey();
        int header = 0;
        while (mayHaveTitle
                && header + 1 < shapes.size()
                && isAboveHeader(shapes.get(header), shapes.get(header + 1), width)) {
            header++;
        }
        List<List<String>> records =
                shapes.stream().skip(header).map(Shape::cells).toList();
        return new CsvLayout(format, skipped, header, width, usual.getValue().intValue(), records);
    }

    /** A title fills little of the table's width, or stands apart. A header may lack just an index column's name. */
    private static boolean isAboveHeader(Shape shape, Shape next, int width) {
        if (shape.filled == 0 || shape.width < width && next.filled == 0) {
            return true;
        }
        boolean unnamedIndex = shape.startsEmpty && shape.filled == width - 1;
        return !unnamedIndex && (shape.filled == 1 || 2 * shape.filled <= width && shape.filled < next.filled);
    }
}
