package mlfs.io.csv;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mlfs.io.source.TextFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;

/**
 * How a table was saved: what separates its cells, and how many records stand above its header.
 *
 * @param agreeing how many of the first records are as wide as the table, which is the evidence for this layout
 * @param firstRecords the cells of the header and of some rows
 */
record CsvLayout(CSVFormat format, int headerRecord, int width, int agreeing, List<List<String>> firstRecords) {
    private static final int RECORDS_JUDGED = 40;
    private static final int FIRST_LOOK = 1 << 16;
    private static final int LONGEST_LOOK = 1 << 21;
    private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=([,;|\t])\"?[\r\n]");

    private record Shape(List<String> cells, int width, int filled, boolean startsEmpty) {}

    /** Whether a first line such as {@code sep=;} named the separator. */
    boolean isDeclared() {
        return width == 0;
    }

    static CsvLayout of(TextFile file) {
        return among(List.of(format(','), format(';'), format('\t'), bareTabs(), format('|')), file);
    }

    static CsvLayout ofCommas(TextFile file) {
        return among(List.of(format(',')), file);
    }

    private static CsvLayout among(List<CSVFormat> formats, TextFile file) {
        int length = FIRST_LOOK;
        while (length < LONGEST_LOOK
                && file.peek(length).length() == length
                && file.peek(length).lines().count() < RECORDS_JUDGED) {
            length *= 2;
        }
        String start = file.peek(length);
        boolean cut = start.length() == length;
        Matcher hint = EXCEL_HINT.matcher(start);
        if (hint.lookingAt()) {
            return new CsvLayout(format(hint.group(1).charAt(0)), 1, 0, 0, List.of());
        }
        return formats.stream()
                .filter(format -> start.contains(format.getDelimiterString()))
                .map(format -> judge(format, shapes(start, cut, format)))
                .filter(layout -> layout.width > 1)
                .max(Comparator.comparingInt(CsvLayout::agreeing).thenComparingInt(CsvLayout::width))
                .orElse(new CsvLayout(oneColumn(), 0, 1, 0, List.of()));
    }

    /** Tab-separated text often has quotes that enclose nothing. */
    static CSVFormat bareTabs() {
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
    private static CSVFormat oneColumn() {
        return format(',').builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();
    }

    private static List<Shape> shapes(String start, boolean cut, CSVFormat format) {
        List<Shape> shapes = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(start, format)) {
            for (CSVRecord record : parser) {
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

    private static CsvLayout judge(CSVFormat format, List<Shape> shapes) {
        Map.Entry<Integer, Long> usual = shapes.stream()
                .filter(shape -> shape.filled > 0)
                .collect(Collectors.groupingBy(Shape::width, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .orElse(Map.entry(0, 0L));
        int width = usual.getKey();
        int header = 0;
        while (header + 1 < shapes.size() && isAboveHeader(shapes.get(header), shapes.get(header + 1), width)) {
            header++;
        }
        List<List<String>> records =
                shapes.stream().skip(header).map(Shape::cells).toList();
        return new CsvLayout(format, header, width, usual.getValue().intValue(), records);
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
