package mlfs.evaluation.page;

import java.util.List;
import java.util.stream.Collectors;
import mlfs.evaluation.page.LabelFindings.Point;

/** A precision-recall curve as SVG. */
final class CurvePicture {
    private static final int SIDE = 200;

    private CurvePicture() {}

    /** {@code chosen} is where the model decides. It is left out if the model never predicts the label. */
    static Html of(String label, List<Point> curve, Point chosen) {
        // Steps, since a straight line between two points promises a precision that no threshold gives.
        String path = "M0 " + y(curve.get(0))
                + curve.stream().map(point -> "V" + y(point) + "H" + x(point)).collect(Collectors.joining());
        Html dot = Double.isNaN(chosen.precision())
                ? new Html("")
                : Html.of("<circle cx=\"%s\" cy=\"%s\" r=\"4\"/>", x(chosen), y(chosen));
        return Html.of("""
                <svg viewBox="-44 -10 256 250" role="img" aria-label="Precision against recall for %s">
                <path class="grid" d="M0 0H200V200H0ZM100 0V200M0 100H200"/>
                <text x="0" y="216">0</text><text x="100" y="216">0.5</text><text x="200" y="216">1</text>
                <text x="-12" y="204">0</text><text x="-15" y="104">0.5</text><text x="-12" y="4">1</text>
                <text x="100" y="234">Recall</text><text transform="rotate(-90)" x="-100" y="-32">Precision</text>
                <path class="curve" d="%s"/>%s
                </svg>
                """, label, path, dot);
    }

    private static long x(Point point) {
        return Math.round(SIDE * point.recall());
    }

    private static long y(Point point) {
        return Math.round(SIDE * (1 - point.precision()));
    }
}
