package mlfs.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.Json;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.common.TextTable;
import mlfs.io.Csv;

/** Where a command's results go, in the format that was asked for. */
final class Output {
    /** How results are printed. */
    enum Format {
        TABLE,
        CSV,
        JSON;

        @Override
        public String toString() {
            return Option.spelling(this);
        }
    }

    static final Option<Format> FORMAT = Option.choice("format", Format.class, "table", "How results are printed.");

    private final PrintWriter out;
    private final Format format;
    private final Console console;

    Output(PrintWriter out, Options options, Console console) {
        this.out = out;
        this.format = options.get(FORMAT);
        this.console = console;
    }

    Format format() {
        return format;
    }

    PrintWriter writer() {
        console.endProgress();
        return out;
    }

    /** Sends what was written, and stops the work if it cannot arrive: the disk is full, or the pipe was closed. */
    void flush() {
        out.flush();
    }

    void json(Object result) {
        writer().println(Json.of(result));
    }

    /** A line for people. CSV and JSON are for programs, and leave it out. */
    void say(String line) {
        if (format == Format.TABLE) {
            writer().println(line);
        }
    }

    /** A table's rows as JSON has them. */
    static List<Map<String, Object>> objects(List<String> header, List<List<?>> rows) {
        List<Map<String, Object>> objects = new ArrayList<>();
        for (List<?> row : rows) {
            Map<String, Object> object = new LinkedHashMap<>();
            header.forEach(name -> object.put(name, row.get(object.size())));
            objects.add(object);
        }
        return objects;
    }

    /** Some of a table's columns. */
    void columns(List<String> shown, List<String> header, List<List<?>> rows) {
        int[] places = shown.stream().mapToInt(header::indexOf).toArray();
        rows(
                shown,
                rows.stream()
                        .<List<?>>map(
                                row -> IntStream.of(places).mapToObj(row::get).toList())
                        .toList());
    }

    /** A header and rows: aligned and rounded in a table, at full precision in CSV. A null or NaN cell is empty. */
    void rows(List<String> header, List<List<?>> rows) {
        if (format == Format.CSV) {
            writer().print(Csv.line(header));
            rows.forEach(row -> out.print(Csv.line(row)));
            return;
        }
        TextTable.lines(header, rows).forEach(writer()::println);
    }
}
