package mlfs.explorer.view;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javax.swing.JPanel;
import mlfs.evaluation.Summary;
import mlfs.explorer.result.Curves;
import mlfs.explorer.widget.Widgets;
import mlfs.selection.Scope;

/** One measure against the share of features, for both scopes. */
@SuppressWarnings("serial")
final class CurvePlot extends JPanel {
    // Okabe and Ito's blue and vermilion, which colour-blind readers tell apart.
    private static final Color LOCAL = new Color(0x0072B2);
    private static final Color GLOBAL = new Color(0xD55E00);
    private static final Color GRID = new Color(0xE4E4E4);
    private static final double MARK = 7;

    private final List<Curves.Point> points;
    private final String measure;
    private final PlotAxis shares;
    private final PlotAxis values;
    private final Rectangle area = new Rectangle();

    CurvePlot(Curves curves, String measure) {
        this.measure = measure;
        points = curves.points().stream()
                .filter(point -> !Double.isNaN(point.of(Scope.LOCAL, measure).mean())
                        && !Double.isNaN(point.of(Scope.GLOBAL, measure).mean()))
                .toList();
        shares = axis(points.stream().mapToDouble(point -> 100 * point.share()));
        values = axis(points.stream()
                .flatMap(point -> Stream.of(Scope.values()).map(scope -> point.of(scope, measure)))
                .flatMapToDouble(value -> DoubleStream.of(value.mean() - spread(value), value.mean() + spread(value))));
        setName("plot");
        setBackground(Color.WHITE);
    }

    private static PlotAxis axis(DoubleStream covered) {
        DoubleSummaryStatistics range = covered.summaryStatistics();
        return range.getCount() == 0 ? PlotAxis.covering(0, 1) : PlotAxis.covering(range.getMin(), range.getMax());
    }

    /** A test set is one fold, which has no deviation. */
    private static double spread(Summary value) {
        return Double.isNaN(value.std()) ? 0 : value.std();
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        Graphics2D g = (Graphics2D) graphics.create();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        int line = g.getFontMetrics().getHeight();
        area.setBounds(4 * line, 2 * line, getWidth() - 6 * line, getHeight() - 5 * line);
        paintAxes(g);
        paintCurve(g, Scope.GLOBAL);
        paintCurve(g, Scope.LOCAL);
        paintLegend(g);
        g.dispose();
    }

    /** As it is shown, with twice the pixels each way for print. */
    BufferedImage picture() {
        BufferedImage picture = new BufferedImage(2 * getWidth(), 2 * getHeight(), BufferedImage.TYPE_INT_RGB);
        Graphics2D g = picture.createGraphics();
        g.scale(2, 2);
        print(g);
        g.dispose();
        return picture;
    }

    private double x(double percent) {
        return area.x + area.width * shares.place(percent);
    }

    private double y(double value) {
        return area.y + area.height * (1 - values.place(value));
    }

    private void paintAxes(Graphics2D g) {
        FontMetrics font = g.getFontMetrics();
        for (BigDecimal tick : values.ticks()) {
            int y = (int) y(tick.doubleValue());
            g.setColor(GRID);
            g.drawLine(area.x, y, area.x + area.width, y);
            g.setColor(Color.DARK_GRAY);
            String text = tick.toPlainString();
            g.drawString(text, area.x - font.stringWidth(text) - 10, y + font.getAscent() / 2 - 1);
        }
        int below = area.y + area.height + font.getHeight() + 2;
        for (BigDecimal tick : shares.ticks()) {
            String text = tick.toPlainString() + "%";
            g.drawString(text, (int) x(tick.doubleValue()) - font.stringWidth(text) / 2, below);
        }
        boolean bars = points.stream().anyMatch(point -> spread(point.of(Scope.LOCAL, measure)) > 0);
        String caption = "Share of features kept" + (bars ? " (bars: standard deviation over folds)" : "");
        g.drawString(caption, (getWidth() - font.stringWidth(caption)) / 2, below + font.getHeight() + 4);
        g.drawString(measure, 2 * Widgets.GAP, font.getHeight() + 2);
    }

    private void paintCurve(Graphics2D g, Scope scope) {
        g.setColor(scope == Scope.LOCAL ? LOCAL : GLOBAL);
        g.setStroke(new BasicStroke(1));
        Path2D curve = new Path2D.Double();
        for (Curves.Point point : points) {
            Summary value = point.of(scope, measure);
            // Set apart, so that one scope's bar does not hide the other's.
            double x = x(100 * point.share()) + (scope == Scope.LOCAL ? -1.5 : 1.5);
            g.draw(new Line2D.Double(x, y(value.mean() - spread(value)), x, y(value.mean() + spread(value))));
            paintMark(g, scope, x, y(value.mean()));
            if (curve.getCurrentPoint() == null) {
                curve.moveTo(x, y(value.mean()));
            }
            curve.lineTo(x, y(value.mean()));
        }
        g.setStroke(new BasicStroke(2));
        g.draw(curve);
    }

    private void paintLegend(Graphics2D g) {
        FontMetrics font = g.getFontMetrics();
        int x = area.x + area.width;
        for (Scope scope : List.of(Scope.GLOBAL, Scope.LOCAL)) {
            x -= font.stringWidth(scope.toString());
            g.setColor(scope == Scope.LOCAL ? LOCAL : GLOBAL);
            g.drawString(scope.toString(), x, font.getHeight() + 2);
            paintMark(g, scope, x - MARK - 2, font.getHeight() + 3 - font.getAscent() / 2.0);
            x -= 2 * font.getHeight();
        }
    }

    private static void paintMark(Graphics2D g, Scope scope, double x, double y) {
        g.fill(
                scope == Scope.LOCAL
                        ? new Ellipse2D.Double(x - MARK / 2, y - MARK / 2, MARK, MARK)
                        : new Rectangle2D.Double(x - MARK / 2, y - MARK / 2, MARK, MARK));
    }
}
