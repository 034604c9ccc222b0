package mlfs.explorer;

import java.awt.BorderLayout;
import java.awt.event.HierarchyEvent;
import java.nio.file.Path;
import java.util.function.BiFunction;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.explorer.input.DataPanel;
import mlfs.explorer.input.LoadedData;
import mlfs.explorer.input.PreprocessSource;
import mlfs.explorer.input.RunControls;
import mlfs.explorer.result.ModelResult;
import mlfs.explorer.result.Result;
import mlfs.explorer.result.RunResult;
import mlfs.explorer.result.SelectionResult;
import mlfs.explorer.view.Results;
import mlfs.explorer.widget.Dialogs;
import mlfs.explorer.widget.Form;
import mlfs.explorer.widget.Widgets;
import weka.core.Instances;
import weka.gui.Logger;
import weka.gui.explorer.Explorer;

/** The Explorer's Multi-label tab. The package's {@code Explorer.props} names it. */
@SuppressWarnings("serial")
public final class MultiLabelPanel extends JPanel implements Explorer.ExplorerPanel, Explorer.LogHandler {
    private final Runner runner = new Runner(this, this::refresh);
    private final RunControls controls = new RunControls();
    private final DataPanel data = new DataPanel(runner, controls::seed, this::openModel);
    private final Results results = new Results(runner);
    private final JButton start = Widgets.button("Start", "Select features, and measure the result", this::start);
    private final JButton select = Widgets.button(
            "Select", "Only list the features: those with evidence, unless k or a budget is set", this::select);
    private final JButton stop = Widgets.button("Stop", "Stop the running work", runner::stop);
    private Explorer explorer;

    public MultiLabelPanel() {
        super(new BorderLayout());
        Form top = Widgets.padded(new Form());
        top.addRow(data);
        controls.addChoosersTo(top);
        add(top, BorderLayout.NORTH);
        add(sidebar(), BorderLayout.WEST);
        add(results.output(), BorderLayout.CENTER);
        addHierarchyListener(event -> {
            if ((event.getChangeFlags() & HierarchyEvent.SHOWING_CHANGED) != 0) {
                SwingUtilities.invokeLater(this::refresh);
            }
        });
        refresh();
    }

    private JComponent sidebar() {
        return new Sidebar(
                controls.optionsPanel(), Widgets.padded(Widgets.sharing(start, select, stop)), results.list());
    }

    private void start() {
        run(RunResult::of);
    }

    private void select() {
        run(SelectionResult::of);
    }

    private void run(BiFunction<LoadedData, Job, Result> work) {
        runner.attempt("Cannot start", () -> {
            BiFunction<Options, Job, LoadedData> reader = data.readerForRun();
            Options options = controls.read();
            runner.start(
                    "Multi-label run",
                    options,
                    job -> work.apply(reader.apply(options, job), job),
                    (result, notices) -> {
                        results.add(result.withNotices(notices));
                        data.retryIfUnread();
                    });
        });
    }

    private void openModel() {
        JCheckBox trust = new JCheckBox("Trust it (--trust)");
        trust.setToolTipText("Opens a model of any Weka learner. Its file can then run any code");
        Dialogs.open(this, "Open model", trust).ifPresent(file -> {
            boolean trusted = trust.isSelected();
            runner.start(
                    "Opening the model",
                    Options.DEFAULTS,
                    job -> ModelResult.open(file, trusted),
                    (opened, notices) -> results.add(opened));
        });
    }

    private void refresh() {
        start.setEnabled(!runner.isBusy());
        select.setEnabled(!runner.isBusy());
        stop.setEnabled(runner.isBusy());
        results.refresh();
        data.refresh();
    }

    @Override
    public void setInstances(Instances instances) {
        if (instances != null) {
            Path origin =
                    explorer == null ? null : WekaInternals.lastOpened(explorer).orElse(null);
            // A copy, because other tabs may reorder or edit the rows while a result still stands for them.
            PreprocessSource source = new PreprocessSource(new Instances(instances), origin);
            SwingUtilities.invokeLater(() -> data.follow(source));
        }
    }

    @Override
    public void setExplorer(Explorer parent) {
        explorer = parent;
    }

    @Override
    public Explorer getExplorer() {
        return explorer;
    }

    @Override
    public void setLog(Logger log) {
        runner.setLog(log);
    }

    @Override
    public String getTabTitle() {
        return "Multi-label";
    }

    @Override
    public String getTabTitleToolTip() {
        return "Select features for multi-label and hierarchical data";
    }
}
