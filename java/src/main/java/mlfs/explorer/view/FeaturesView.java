package mlfs.explorer.view;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.FontMetrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.JTree;
import javax.swing.SwingConstants;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.DefaultTableModel;
import javax.swing.tree.DefaultTreeCellRenderer;
import javax.swing.tree.TreeSelectionModel;
import mlfs.common.TextTable;
import mlfs.data.Hierarchy;
import mlfs.evaluation.FeatureLists;
import mlfs.evaluation.SelectionReport;
import mlfs.evaluation.SelectionReport.Scored;
import mlfs.explorer.Runner;
import mlfs.explorer.result.Result;
import mlfs.explorer.widget.Widgets;
import mlfs.options.SelectOptions;
import mlfs.selection.Scope;

/** The labels in a tree, with the ranked features of the one that is picked, and ways to look at its model. */
@SuppressWarnings("serial")
final class FeaturesView extends JPanel {
    private static final int TREE_WIDTH = 150;

    private record Shown(String heading, int alignment, Function<Scored, Object> cell) {}

    private final Result result;
    private final Runner runner;
    private final SelectionReport report;
    private final Set<String> globalSet;
    private final boolean evidence;
    private final List<Shown> columns;
    private final JButton saveLists;
    private final JButton saveHeatMap;
    private final JTextArea note = Widgets.padded(Widgets.paragraph("", 0));
    private final DefaultTableModel rows = new DefaultTableModel();
    private final JTable table = Widgets.table("features", rows);
    private final JButton showModel =
            button(LabelActions.MODEL, "The label's own model, of all rows, as text", LabelActions::showModel);
    private final JButton showTree =
            button("Visualize tree", "The label's tree, in Weka's viewer", LabelActions::showTree);
    private final JButton showCurve = button(
            "Threshold curve", "ROC or precision and recall, in Weka's viewer", LabelActions::showThresholdCurve);
    private int picked = LabelTreeModel.GLOBAL_SET;

    FeaturesView(Result result, Runner runner, Consumer<Consumer<ResultActions>> act) {
        super(new BorderLayout());
        this.result = result;
        this.runner = runner;
        FeatureLists lists = result.lists();
        report = lists.report();
        evidence = lists.kind() == FeatureLists.Kind.EVIDENCE;
        saveLists = Widgets.button(
                "Save lists...", "All labels' features as CSV", () -> act.accept(ResultActions::saveLists));
        saveHeatMap = Widgets.button(
                "Save heat map...",
                "A page of labels by features, as HTML",
                () -> act.accept(ResultActions::saveHeatMap));
        globalSet = report.global().stream().map(Scored::feature).collect(Collectors.toSet());
        columns = columns();
        JTree tree = tree(result.labels());
        JSplitPane split = new JSplitPane(
                JSplitPane.HORIZONTAL_SPLIT,
                new JScrollPane(tree),
                Widgets.beside(note, BorderLayout.NORTH, scrollingTable()));
        split.getRightComponent().setMinimumSize(new Dimension());
        split.getLeftComponent().setMinimumSize(new Dimension(TREE_WIDTH * 2 / 3, 0));
        split.setDividerLocation(TREE_WIDTH);
        split.setResizeWeight(0.3);
        add(split);
        add(
                Widgets.padded(Widgets.beside(
                        Widgets.sharing(showModel, showTree, showCurve),
                        BorderLayout.NORTH,
                        Widgets.sharing(saveLists, saveHeatMap))),
                BorderLayout.SOUTH);
        int first = isGlobal() || globalSet.isEmpty() ? 0 : 1;
        tree.setSelectionRow(first);
        tree.expandRow(first);
    }

    private JButton button(String caption, String tip, Consumer<LabelActions> action) {
        return Widgets.button(caption, tip, () -> action.accept(new LabelActions(result, picked, runner, this)));
    }

    void refresh() {
        boolean usable = !runner.isBusy() && picked != LabelTreeModel.GLOBAL_SET && result.hasModel();
        saveLists.setEnabled(!runner.isBusy());
        saveHeatMap.setEnabled(!runner.isBusy());
        showModel.setEnabled(usable);
        showTree.setEnabled(usable);
        showCurve.setEnabled(usable && result.tested() != null);
    }

    private boolean isGlobal() {
        return report.scope().equals(Scope.GLOBAL.toString());
    }

    private JTree tree(Hierarchy labels) {
        DefaultTreeCellRenderer renderer = Widgets.plain(new DefaultTreeCellRenderer());
        renderer.setLeafIcon(null);
        renderer.setOpenIcon(null);
        renderer.setClosedIcon(null);
        JTree tree = new JTree(new Object[0]);
        tree.setName("labels");
        tree.setCellRenderer(renderer);
        tree.setModel(new LabelTreeModel(labels, !globalSet.isEmpty()));
        tree.setRootVisible(false);
        tree.setShowsRootHandles(!labels.isFlat());
        tree.getSelectionModel().setSelectionMode(TreeSelectionModel.SINGLE_TREE_SELECTION);
        tree.addTreeSelectionListener(event -> {
            if (tree.getLastSelectedPathComponent() instanceof LabelTreeModel.LabelItem node) {
                show(node.label());
            }
        });
        return tree;
    }

    private List<Shown> columns() {
        List<Shown> shown = new ArrayList<>(List.of(
                new Shown("Rank", SwingConstants.RIGHT, one -> rows.getRowCount() + 1),
                new Shown("Feature", SwingConstants.LEFT, Scored::shown)));
        if (evidence) {
            shown.add(new Shown(
                    "Certainty", SwingConstants.RIGHT, one -> one.support().certainty()));
            shown.add(new Shown(
                    "Effect", SwingConstants.RIGHT, one -> one.support().effect()));
            shown.add(new Shown("Stand-ins", SwingConstants.LEFT, one -> FeatureLists.standIns(one, true)));
            shown.add(new Shown("Shape", SwingConstants.LEFT, Scored::shape));
            return shown;
        }
        shown.add(new Shown("Score", SwingConstants.RIGHT, Scored::score));
        if (report.labels().stream()
                .flatMap(label -> label.features().stream())
                .anyMatch(one -> !Double.isNaN(one.weight()))) {
            shown.add(new Shown("Weight", SwingConstants.RIGHT, Scored::weight));
        }
        shown.add(new Shown(
                "Speaks",
                SwingConstants.LEFT,
                one -> one.filler() ? "filler" : Objects.toString(one.direction(), one.shape())));
        if (!globalSet.isEmpty()) {
            shown.add(new Shown(
                    "In global set", SwingConstants.CENTER, one -> globalSet.contains(one.feature()) ? "yes" : ""));
        }
        return shown;
    }

    private JScrollPane scrollingTable() {
        columns.forEach(column -> rows.addColumn(column.heading()));
        table.setDefaultEditor(Object.class, null);
        table.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
        for (int column = 0; column < rows.getColumnCount(); column++) {
            DefaultTableCellRenderer renderer = Widgets.plain(new DefaultTableCellRenderer());
            renderer.setHorizontalAlignment(columns.get(column).alignment());
            table.getColumnModel().getColumn(column).setCellRenderer(renderer);
        }
        JScrollPane scroller = new JScrollPane(table);
        scroller.getViewport().setBackground(table.getBackground());
        return scroller;
    }

    /** Long names often differ only at their ends, so the table scrolls and cuts none. */
    private void fitColumns() {
        FontMetrics font = table.getFontMetrics(table.getFont());
        for (int column = 0; column < rows.getColumnCount(); column++) {
            int widest = font.stringWidth(rows.getColumnName(column));
            for (int row = 0; row < rows.getRowCount(); row++) {
                widest = Math.max(
                        widest, font.stringWidth(rows.getValueAt(row, column).toString()));
            }
            table.getColumnModel().getColumn(column).setPreferredWidth(widest + 5 * Widgets.GAP);
        }
    }

    private void show(int label) {
        boolean set = label == LabelTreeModel.GLOBAL_SET;
        note.setText(set ? aboutGlobalSet() : about(report.labels().get(label)));
        rows.setRowCount(0);
        for (Scored scored : set ? report.global() : report.labels().get(label).features()) {
            rows.addRow(columns.stream()
                    .map(column -> TextTable.rounded(column.cell().apply(scored)))
                    .toArray());
        }
        fitColumns();
        picked = label;
        refresh();
    }

    private String aboutGlobalSet() {
        return (isGlobal()
                        ? "All labels share these "
                        : "For comparison: in global scope all labels would share these ")
                + kept(report.global());
    }

    private String about(SelectionReport.Label label) {
        SelectionReport.Choice choice = label.choice();
        if (label.constant()) {
            return label.label() + " has only one class, so a constant answer and no features.";
        }
        if (evidence) {
            return label.signal()
                    ? "There is evidence that " + label.label() + " depends on " + kept(label.features())
                    : label.label() + " has no signal: there is evidence for none of its features.";
        }
        if (choice == null) {
            return (isGlobal() && !result.options().get(SelectOptions.SCORER).isGlobal()
                            ? "For comparison: in local scope " + label.label() + " would keep "
                            : label.label() + " keeps ")
                    + kept(label.features());
        }
        return label.label() + " keeps " + kept(label.features()) + " Tuning chose " + choice.learner()
                + (Double.isNaN(choice.cost()) ? "" : " with cost " + TextTable.rounded(choice.cost()))
                + " and threshold " + TextTable.rounded(choice.threshold()) + ".";
    }

    private String kept(List<Scored> features) {
        return features.size() + " of " + report.features() + " features, chosen on all rows.";
    }
}
