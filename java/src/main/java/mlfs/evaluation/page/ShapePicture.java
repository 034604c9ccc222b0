package mlfs.evaluation.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleToLongFunction;
import mlfs.learning.Shape;

/** What a feature adds to a label's log odds, as SVG: a line over a number, or a bar for each value of a category. */
final class ShapePicture {
    private static final int WIDTH = 200;
    private static final int HEIGHT = 120;
    private static final int BAR = 16;
    private static final int MOST_LETTERS = 15;

    private ShapePicture() {}

    static Html of(HeatMap.Panel panel) {
        Shape shape = panel.shape();
        double low = Math.min(0, Arrays.stream(shape.adds()).min().orElse(0));
        double high = Math.max(
                low + 1e-9, Math.max(0, Arrays.stream(shape.adds()).max().orElse(0)));
        boolean bars = shape.knots() == null;
        return Html.of(
                """
                <figure><figcaption><strong>%s</strong> for %s</figcaption>
                <svg viewBox="-44 -10 270 %s" role="img" aria-label="%s">%s</svg></figure>
                """,
                panel.feature(),
                panel.label(),
                bars ? BAR * shape.adds().length + 20 : HEIGHT + 34,
                shape,
                bars ? bars(shape, low, high) : line(shape, low, high));
    }

    private static Html line(Shape shape, double low, double high) {
        double[] knots = shape.knots();
        double last = knots[knots.length - 1];
        DoubleToLongFunction y = adds -> Math.round(HEIGHT * (high - adds) / (high - low));
        StringBuilder path = new StringBuilder();
        for (int at = 0; at < knots.length; at++) {
            path.append(at == 0 ? "M" : "L")
                    .append(Math.round(WIDTH * (knots[at] - knots[0]) / (last - knots[0])))
                    .append(' ')
                    .append(y.applyAsLong(shape.adds()[at]));
        }
        return Html.of(
                """
                <path class="grid" d="M0 0V120H200M0 %sH200"/><path class="curve" d="%s"/>
                <text x="-22" y="4">%s</text><text x="-22" y="124">%s</text>
                <text x="0" y="138">%s</text><text x="100" y="138">%s</text><text x="200" y="138">%s</text>
                """,
                y.applyAsLong(0),
                path,
                signed(high),
                signed(low),
                Shape.rounded(knots[0]),
                Shape.rounded(knots[0] / 2 + last / 2),
                Shape.rounded(last));
    }

    private static Html bars(Shape shape, double low, double high) {
        DoubleToLongFunction x = adds -> Math.round(64 + 120 * (adds - low) / (high - low));
        List<Html> bars = new ArrayList<>();
        for (String value : shape.values()) {
            double adds = shape.adds()[bars.size()];
            int top = BAR * bars.size();
            boolean fits = value.codePointCount(0, value.length()) <= MOST_LETTERS;
            bars.add(Html.of(
                    """
                    <text class="end" x="58" y="%s">%s</text><text x="206" y="%s">%s</text>
                    <rect class="%s" x="%s" y="%s" width="%s" height="12"/>
                    """,
                    top + 10,
                    fits ? value : value.substring(0, value.offsetByCodePoints(0, MOST_LETTERS - 1)) + "…",
                    top + 10,
                    signed(adds),
                    adds > 0 ? "for" : "against",
                    x.applyAsLong(Math.min(0, adds)),
                    top,
                    Math.max(1, Math.abs(x.applyAsLong(adds) - x.applyAsLong(0)))));
        }
        return Html.of("%s", bars);
    }

    private static String signed(double adds) {
        return String.format(Locale.ROOT, "%+.1f", adds);
    }
}
