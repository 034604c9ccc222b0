package mlfs.evaluation.page;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.TextTable;

/** Markup. Anything else that goes into it is escaped, so users' text stays text. */
record Html(String markup) {
    /** Fills each {@code %s} of our own template. A list stands for its items one after another. */
    static Html of(String template, Object... parts) {
        return new Html(template.formatted(Stream.of(parts).map(Html::markupOf).toArray()));
    }

    /** One of our own files, which lie beside this class. */
    static String template(String name) {
        try (InputStream in = Html.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Numbers are rounded as in the terminal's tables, and stand to the right. */
    static Html table(List<String> header, List<List<?>> rows) {
        List<Html> headings = IntStream.range(0, header.size())
                .mapToObj(column -> of(
                        !rows.isEmpty() && rows.get(0).get(column) instanceof Number
                                ? "<th class=number>%s</th>"
                                : "<th>%s</th>",
                        header.get(column)))
                .toList();
        List<Html> lines = rows.stream()
                .map(row -> of("<tr>%s</tr>\n", row.stream().map(Html::cell).toList()))
                .toList();
        return of("<table>\n<tr>%s</tr>\n%s</table>\n", headings, lines);
    }

    private static Html cell(Object value) {
        return of(value instanceof Number ? "<td class=number>%s</td>" : "<td>%s</td>", value);
    }

    private static String markupOf(Object part) {
        if (part instanceof Html html) {
            return html.markup;
        }
        if (part instanceof List<?> items) {
            return items.stream().map(Html::markupOf).collect(Collectors.joining());
        }
        return TextTable.rounded(part)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
