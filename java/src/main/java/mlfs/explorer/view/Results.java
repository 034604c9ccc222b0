package mlfs.explorer.view;

import java.awt.BorderLayout;
import java.awt.Font;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import mlfs.explorer.Runner;
import mlfs.explorer.result.Result;
import mlfs.explorer.result.RunResult;
import mlfs.explorer.widget.Widgets;
import mlfs.io.PredictionTable;
import weka.gui.ResultHistoryPanel;

/** The result list, and the views of the result that is picked in it. */
public final class Results {
    private static final String WELCOME = """
            Feature selection for data with several labels a row.

            1. Open a file, or load one in the Preprocess tab.
            2. Check the labels, and choose k and the scope:
               local:  each label keeps its own k features.
               global: all labels share one set of k.
            3. Press Start.

            Or press Select, to see which features really matter.
            """;

    private final Runner runner;
    private final ResultHistoryPanel history = new ResultHistoryPanel(null);
    private final JTextArea text = Widgets.padded(new JTextArea());
    private final JPanel features = new JPanel(new BorderLayout());
    private final CurvesView curves = new CurvesView(this::act);
    private final JButton copy =
            button(ResultActions.COPY, "The command that gives these figures", ResultActions::copyCommandLine);
    private final JButton saveModel = button("Save model...", "Save the model of all rows", ResultActions::saveModel);
    private final JButton savePredictions = button(
            "Save predictions...",
            "Each row's predicted labels as CSV, from the fold that tested it",
            actions -> actions.savePredictions(PredictionTable.Cells.ZERO_ONE));
    private final JButton measure =
            button(ResultActions.MEASURE, "Measure the model on rows with known labels", ResultActions::measureOnFile);
    private final JButton predict = button(
            ResultActions.PREDICT,
            "Predict the labels of new rows with the model, as CSV",
            actions -> actions.predictFile(PredictionTable.Cells.ZERO_ONE));
    private final JPanel output;
    private FeaturesView featuresView;
    private Result shown;

    public Results(Runner runner) {
        this.runner = runner;
        text.setName("output");
        text.setEditable(false);
        text.setFont(new Font(Font.MONOSPACED, Font.PLAIN, 12));
        JTabbedPane views = new JTabbedPane(JTabbedPane.TOP, JTabbedPane.SCROLL_TAB_LAYOUT);
        views.addTab("Measures", new JScrollPane(text));
        views.addTab("Features", features);
        views.addTab("Local against global", curves);
        JPanel buttons = Widgets.beside(
                Widgets.sharing(copy, savePredictions),
                BorderLayout.NORTH,
                Widgets.sharing(saveModel, measure, predict));
        output = Widgets.titled("Output", Widgets.beside(buttons, BorderLayout.SOUTH, views));

        Widgets.titled("Result list (right-click for options)", history).setHandleRightClicks(false);
        history.getList().setName("results");
        // Later, because a deletion tells its listeners before it is complete.
        history.getList().addListSelectionListener(event -> SwingUtilities.invokeLater(this::showSelected));
        history.getList().addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                if (!SwingUtilities.isLeftMouseButton(event) || event.isAltDown() || event.isPopupTrigger()) {
                    showMenu(event);
                }
            }
        });
        show(null);
    }

    private JButton button(String caption, String tip, Consumer<ResultActions> action) {
        return Widgets.button(caption, tip, () -> act(action));
    }

    public JComponent list() {
        return history;
    }

    public JComponent output() {
        return output;
    }

    public void add(Result result) {
        String title = LocalTime.now().format(DateTimeFormatter.ofPattern("HH:mm:ss")) + " - " + result.title();
        String name = title;
        for (int twin = 2; history.getNamedBuffer(name) != null; twin++) {
            name = title + " (" + twin + ")";
        }
        history.addResult(name, new StringBuffer());
        replace(name, result);
        history.setSelectedListValue(name);
        showSelected();
    }

    private void replace(String name, Result result) {
        StringBuffer buffer = history.getNamedBuffer(name);
        boolean deletedMeanwhile = buffer == null;
        if (!deletedMeanwhile) {
            buffer.replace(0, buffer.length(), result.text());
            history.addOrOverwriteObject(name, result);
            history.updateResult(name);
            showSelected();
        }
    }

    private void act(Consumer<ResultActions> action) {
        String name = history.getSelectedName();
        if (name != null) {
            action.accept(new ResultActions(
                    (Result) history.getNamedObject(name),
                    changed -> replace(name, changed),
                    this::add,
                    runner,
                    output));
        }
    }

    private void showSelected() {
        Result selected = (Result) history.getSelectedObject();
        if (selected != shown) {
            show(selected);
        }
    }

    private void show(Result result) {
        shown = result;
        text.setText(result == null ? WELCOME : history.getSelectedBuffer().toString());
        text.setCaretPosition(0);
        features.removeAll();
        featuresView = result == null ? null : new FeaturesView(result, runner, this::act);
        features.add(
                result == null
                        ? Widgets.padded(Widgets.paragraph("Press Start to see each label's features here.", 0))
                        : featuresView);
        features.revalidate();
        features.repaint();
        curves.show(result instanceof RunResult run ? run : null);
        refresh();
    }

    public void refresh() {
        boolean idle = !runner.isBusy();
        boolean usable = idle && shown != null;
        List.of(saveModel, measure, predict).forEach(button -> button.setEnabled(usable && shown.hasModel()));
        copy.setEnabled(usable && (shown instanceof RunResult || shown.command() != null));
        savePredictions.setEnabled(usable && shown.tested() != null);
        if (featuresView != null) {
            featuresView.refresh();
        }
        curves.setIdle(idle);
    }

    private void showMenu(MouseEvent event) {
        JList<?> list = history.getList();
        int index = list.locationToIndex(event.getPoint());
        if (index < 0) {
            return;
        }
        if (!list.isSelectedIndex(index)) {
            list.setSelectedIndex(index);
        }
        showSelected();
        JPopupMenu menu = new JPopupMenu();
        menu.add("View in separate window").addActionListener(chosen -> history.openFrame(history.getSelectedName()));
        JMenuItem saveText = menu.add("Save result buffer...");
        saveText.addActionListener(chosen -> act(ResultActions::saveText));
        saveText.setEnabled(!runner.isBusy());
        menu.add("Delete result buffer(s)")
                .addActionListener(chosen -> history.removeResults(list.getSelectedIndices()));
        menu.addSeparator();
        for (JButton button : List.of(copy, saveModel, measure, predict, savePredictions)) {
            addItem(menu, button.getText(), button, actions -> button.doClick());
        }
        PredictionTable.Cells confidences = PredictionTable.Cells.PROBABILITIES;
        addItem(menu, "Save probabilities...", savePredictions, actions -> actions.savePredictions(confidences));
        addItem(menu, "Predict file, as probabilities...", predict, actions -> actions.predictFile(confidences));
        menu.show(list, event.getX(), event.getY());
    }

    private void addItem(JPopupMenu menu, String caption, JButton enabledLike, Consumer<ResultActions> action) {
        JMenuItem item = menu.add(caption);
        item.addActionListener(chosen -> act(action));
        item.setEnabled(enabledLike.isEnabled());
    }
}
