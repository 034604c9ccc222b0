package mlfs.evaluation.page;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import mlfs.evaluation.FeatureLists;
import mlfs.evaluation.Leaning;
import mlfs.io.FileKind;
import mlfs.io.WholeFile;

/** One HTML file about a selection, which loads nothing and runs no script. */
public final class SelectionPage {
    public static final String MARK = "<title>Features of ";
    public static final FileKind KIND = FileKind.marked("a selection's page", MARK);

    private static final int MOST_ROWS = 2000;

    /** The smallest cell must still be told from an empty one. */
    private static final double FAINTEST = 0.12;

    private SelectionPage() {}

    public static void save(FeatureLists lists, Path file) {
        byte[] page = of(lists).getBytes(StandardCharsets.UTF_8);
        WholeFile.write(file, KIND, out -> out.write(page));
    }

    public static String of(FeatureLists lists) {
        HeatMap map = HeatMap.of(lists);
        FeatureLists.Table table = lists.readable();
        List<List<?>> rows =
                table.rows().subList(0, Math.min(MOST_ROWS, table.rows().size()));
        Html shapes = Html.of("""
                <h2>Shapes</h2>
                <p class="note">What a bent feature or a category adds to the label's log odds.</p>
                <div class="side">%s</div>
                """, map.shapes().stream().map(ShapePicture::of).toList());
        Html listed = Html.of(
                "<h2>Lists</h2>\n<p class=\"note\">%s</p>\n<section>%s</section>",
                rows.size() < table.rows().size()
                        ? "These are the first " + MOST_ROWS + " rows. select --format csv gives all."
                        : "",
                Html.table(table.header(), rows));
        return Html.of(
                        Html.template("selection.html"),
                        lists.data(),
                        new Html(Html.template("page.css")),
                        lists.data(),
                        lists.remarks().stream()
                                .map(line -> Html.of("<p class=\"note\">%s</p>\n", line))
                                .toList(),
                        map.cells().isEmpty() ? "" : picture(map),
                        map.shapes().isEmpty() ? "" : shapes,
                        rows.isEmpty() ? "" : listed)
                .markup();
    }

    private static Html picture(HeatMap map) {
        Html[][] cells = new Html[map.labels().size()][map.features().size()];
        Arrays.stream(cells).forEach(row -> Arrays.fill(row, new Html("<td></td>")));
        for (HeatMap.Cell cell : map.cells()) {
            cells[cell.row()][cell.column()] = Html.of(
                    "<td style=\"background:%s\" title=\"%s for %s: %s\">%s</td>",
                    colour(cell.direction(), cell.size() / map.fullest()),
                    map.features().get(cell.column()),
                    map.labels().get(cell.row()),
                    cell.direction() == Leaning.AGAINST ? -cell.size() : cell.size(),
                    cell.doubtful() ? "•" : "");
        }
        return Html.of(
                """
                <h2>Labels by features</h2>
                <p>%s</p>
                <p class="note">The fuller the colour, the larger the %s, up to %s. %s</p>
                <section><table class="map">
                <tr><th></th>%s</tr>
                %s</table></section>
                """,
                List.of(
                        key(Leaning.FOR, "speaks for the label"),
                        key(Leaning.AGAINST, "speaks against it"),
                        key(null, "has no one direction")),
                map.measure(),
                String.format(Locale.ROOT, "%.3g", map.fullest()),
                map.caption(),
                map.features().stream()
                        .map(name -> Html.of("<th scope=\"col\"><span title=\"%s\">%s</span></th>", name, name))
                        .toList(),
                IntStream.range(0, cells.length)
                        .mapToObj(row -> Html.of(
                                "<tr><th scope=\"row\">%s</th>%s</tr>\n",
                                map.labels().get(row), List.of(cells[row])))
                        .toList());
    }

    private static Html key(Leaning direction, String meaning) {
        return Html.of("<span class=\"key\" style=\"background:%s\"></span>%s ", colour(direction, 1), meaning);
    }

    private static String colour(Leaning direction, double share) {
        String hue = direction == null ? "#555555" : direction == Leaning.FOR ? "#0072b2" : "#d55e00";
        return hue + String.format("%02x", Math.round(255 * (FAINTEST + (1 - FAINTEST) * Math.min(1, share))));
    }
}
