package mlfs.explorer.view;

import java.awt.BorderLayout;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import mlfs.explorer.result.RunResult;
import mlfs.explorer.widget.Widgets;
import mlfs.options.SelectOptions;
import mlfs.selection.Count;

/** The plot of local against global selection, which is measured when the user asks for it. */
@SuppressWarnings("serial")
final class CurvesView extends JPanel {
    private static final String DEFAULT_GRID = "5%,10%,15%,20%,25%,30%,35%,40%";

    private final JTextField grid = new JTextField(DEFAULT_GRID);
    private final JComboBox<String> measure = new JComboBox<>(new String[] {"micro_f1"});
    private final JButton plot;
    private final JPanel canvas = new JPanel(new BorderLayout());
    private final JButton save;
    private RunResult result;
    private CurvePlot drawn;

    /** {@code act} does something with the result that is shown. */
    CurvesView(Consumer<Consumer<ResultActions>> act) {
        super(new BorderLayout());
        plot = Widgets.button(
                "Plot", "Measure both scopes at each k", () -> act.accept(actions -> actions.plot(grid.getText())));
        save = Widgets.button(
                "Save plot...",
                "The plot as a PNG file",
                () -> act.accept(actions -> actions.savePlot((String) measure.getSelectedItem(), drawn.picture())));
        grid.setName("grid");
        grid.setToolTipText("Counts or shares, separated by commas");
        measure.setName("measure");
        measure.addActionListener(event -> draw());
        JPanel controls = Widgets.beside(plot, BorderLayout.EAST, grid);
        add(Widgets.padded(Widgets.beside(new JLabel("k"), BorderLayout.WEST, controls)), BorderLayout.NORTH);
        add(Widgets.padded(Widgets.row(measure, save)), BorderLayout.SOUTH);
        add(canvas);
    }

    static List<Count> parseGrid(String text) {
        return Stream.of(text.split(",", -1)).map(SelectOptions.K::parse).toList();
    }

    /** Shows nothing for null. */
    void show(RunResult shown) {
        result = shown;
        if (result != null) {
            Object chosen = measure.getSelectedItem();
            measure.setModel(new DefaultComboBoxModel<>(
                    result.tested().evaluation().measures().keySet().toArray(String[]::new)));
            measure.setSelectedItem("micro_f1");
            measure.setSelectedItem(chosen);
        }
        draw();
    }

    void setIdle(boolean idle) {
        plot.setEnabled(idle && result != null && result.hasBothScopes());
        save.setEnabled(idle && drawn != null);
    }

    private void draw() {
        canvas.removeAll();
        drawn = result == null || result.curves() == null
                ? null
                : new CurvePlot(result.curves(), (String) measure.getSelectedItem());
        measure.setEnabled(drawn != null);
        canvas.add(drawn == null ? Widgets.padded(Widgets.paragraph(explanation(), 0)) : drawn);
        canvas.revalidate();
        canvas.repaint();
    }

    private String explanation() {
        if (result == null) {
            return "Press Start first. Its result can then be plotted here for both scopes and many k.";
        }
        return result.hasBothScopes()
                ? "Press Plot to measure local and global selection at each k, with this result's data, folds and"
                        + " other options. That is two runs for each k."
                : "This result has only one scope. To compare the two, run br or lcn with an evaluator that ranks for"
                        + " each label, and no budget, panel or kept column.";
    }
}
