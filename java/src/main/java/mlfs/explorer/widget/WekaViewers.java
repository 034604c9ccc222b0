package mlfs.explorer.widget;

import java.awt.Component;
import java.awt.Font;
import java.util.stream.IntStream;
import javax.swing.JFrame;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;
import mlfs.common.TextTable;
import mlfs.common.WekaObjects;
import weka.classifiers.evaluation.ThresholdCurve;
import weka.core.Instances;
import weka.core.Utils;
import weka.gui.treevisualizer.PlaceNode2;
import weka.gui.treevisualizer.TreeVisualizer;
import weka.gui.visualize.PlotData2D;
import weka.gui.visualize.ThresholdVisualizePanel;

/** Windows of their own for a text, a tree and a threshold curve, as the Classify tab opens them. */
public final class WekaViewers {
    private WekaViewers() {}

    public static void text(Component parent, String title, String text) {
        JTextArea area = Widgets.padded(new JTextArea(text));
        area.setName("model");
        area.setEditable(false);
        area.setFont(new Font(Font.MONOSPACED, Font.PLAIN, 12));
        show(parent, title, new JScrollPane(area));
    }

    /** {@code graph} is in the dot language, as Weka's trees give it. */
    public static void tree(Component parent, String title, String graph) {
        TreeVisualizer viewer = new TreeVisualizer(null, graph, new PlaceNode2());
        show(parent, title, viewer);
        SwingUtilities.invokeLater(viewer::fitToScreen);
    }

    public static void thresholdCurve(Component parent, String title, Instances curve) {
        ThresholdVisualizePanel viewer = new ThresholdVisualizePanel();
        viewer.setROCString("(Area under ROC = " + TextTable.rounded(ThresholdCurve.getROCArea(curve)) + ")");
        PlotData2D plot = new PlotData2D(curve);
        plot.setPlotName(curve.relationName());
        plot.addInstanceNumberAttribute();
        boolean[] connected = new boolean[curve.size()];
        IntStream.range(1, connected.length).forEach(point -> connected[point] = true);
        WekaObjects.call(() -> "The curve cannot be drawn", () -> {
            plot.setConnectPoints(connected);
            viewer.addPlot(plot);
            return null;
        });
        show(parent, title, viewer);
    }

    private static void show(Component parent, String title, Component content) {
        JFrame frame = Utils.getWekaJFrame(title, parent);
        frame.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
        frame.add(content);
        frame.setSize(800, 600);
        frame.setLocationRelativeTo(SwingUtilities.getWindowAncestor(parent));
        frame.setVisible(true);
    }
}
