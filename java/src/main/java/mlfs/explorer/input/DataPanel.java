package mlfs.explorer.input;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.explorer.Runner;
import mlfs.explorer.widget.Dialogs;
import mlfs.explorer.widget.OptionsDialog;
import mlfs.explorer.widget.Widgets;
import mlfs.io.ReadOptions;

/** Chooses the data and its labels, and says what they are. */
@SuppressWarnings("serial")
public final class DataPanel extends JPanel {
    public static final String LABELS_BUTTON = "Labels...";
    public static final String READING_BUTTON = "Reading options...";

    private static final int LABELS_NAMED = 40;

    private final Runner runner;
    private final Supplier<Options> seed;
    private final JLabel summary = Widgets.plain(new JLabel("No data. Open a file here, or in the Preprocess tab."));
    private final JButton open = Widgets.button(
            "Open file...", "MULAN, MEKA, Clus, CSV, JSON lines, fastText or LIBSVM; also .gz and .bz2", this::open);
    private final JButton takePreprocess =
            Widgets.button("From Preprocess", "Use the data of the Preprocess tab again", this::takePreprocess);
    private final JButton labels = Widgets.button(LABELS_BUTTON, "Choose the label columns", this::askForLabels);
    private final JButton reading =
            Widgets.button(READING_BUTTON, "Tag and text columns, sampling, encoding", this::askForReading);
    private final JButton model;

    private PreprocessSource preprocess;
    private DataSource source;
    private LabelsDialog.Choice choice = LabelsDialog.Choice.DECLARED;
    private Options readOptions = Options.DEFAULTS;
    private List<String> labelNames = List.of();
    private boolean summaryIsStale;

    public DataPanel(Runner runner, Supplier<Options> seed, Runnable openModel) {
        super(new BorderLayout(0, 2));
        this.runner = runner;
        this.seed = seed;
        model = Widgets.button("Open model...", "A saved model, to look at, measure or predict with", openModel);
        summary.setName("data");
        Widgets.padded(summary).setPreferredSize(new Dimension(0, summary.getPreferredSize().height));
        add(Widgets.row(open, takePreprocess, labels, reading, model), BorderLayout.NORTH);
        add(summary, BorderLayout.SOUTH);
    }

    /** Like the other tabs, this one follows the Preprocess tab. The labels stay chosen for as long as they exist. */
    public void follow(PreprocessSource latest) {
        boolean sameLabels = source instanceof PreprocessSource
                && !labelNames.isEmpty()
                && Set.copyOf(latest.columns(readOptions)).containsAll(labelNames)
                && Set.copyOf(latest.columns(readOptions)).containsAll(choice.ticked());
        preprocess = latest;
        use(latest, sameLabels);
    }

    private void open() {
        List<Path> files = Dialogs.open(this, "Open data", true);
        if (!files.isEmpty()) {
            FileSource chosen = new FileSource(files);
            use(chosen, chosen.equals(source));
        }
    }

    private void takePreprocess() {
        use(preprocess, false);
    }

    private void use(DataSource next, boolean keepChoices) {
        source = next;
        if (!keepChoices) {
            choice = LabelsDialog.Choice.DECLARED;
            readOptions = Options.DEFAULTS;
        }
        changed();
    }

    private void askForLabels() {
        DataSource asked = source;
        runner.attempt("Cannot read the data", () -> new LabelsDialog(asked.columns(readOptions), labelNames, choice)
                .ask(getRootPane())
                .filter(answer -> asked == source)
                .ifPresent(answer -> {
                    choice = answer;
                    changed();
                }));
    }

    private void askForReading() {
        DataSource asked = source;
        OptionsDialog.ask(getRootPane(), "Reading options", asked.readOptions(), readOptions)
                .filter(answer -> asked == source)
                .ifPresent(answer -> {
                    readOptions = answer;
                    changed();
                });
    }

    /** A run has read the data, so a reading that failed or was stopped can now succeed. */
    public void retryIfUnread() {
        summaryIsStale |= labelNames.isEmpty();
    }

    private void changed() {
        summaryIsStale = true;
        summary.setText(source.name() + ": not read.");
        refresh();
    }

    /** Enables what applies, and reads changed data once the tab is in sight and idle. */
    public void refresh() {
        boolean idle = !runner.isBusy();
        open.setEnabled(idle);
        model.setEnabled(idle);
        takePreprocess.setEnabled(idle && preprocess != null && source != preprocess);
        labels.setEnabled(idle && source != null);
        reading.setEnabled(idle && source != null);
        if (summaryIsStale && idle && isShowing()) {
            summaryIsStale = false;
            labelNames = List.of();
            DataSource read = source;
            BiFunction<Options, Job, Optional<LoadedData>> reader = reader();
            Options options = seed.get();
            runner.start("Reading the data", options, job -> reader.apply(options, job), (loaded, notices) -> {
                if (read == source) {
                    show(loaded);
                }
            });
        }
    }

    private void show(Optional<LoadedData> loaded) {
        labelNames = loaded.map(data -> data.data().hierarchy().names()).orElse(List.of());
        summary.setText(source.name() + ": "
                + loaded.map(data -> data.shape() + ": "
                                + labelNames.stream().limit(LABELS_NAMED).collect(Collectors.joining(", ")))
                        .orElse("no labels are declared. Choose them under \"" + LABELS_BUTTON + "\"."));
    }

    /** Reads the data as it is chosen now, on any thread and whatever is chosen later. */
    private BiFunction<Options, Job, Optional<LoadedData>> reader() {
        DataSource chosen = source;
        LabelsDialog.Choice chosenLabels = choice;
        Options chosenOptions = readOptions;
        return (options, job) -> chosen.read(
                chosenOptions
                        .withAll(ReadOptions.LABELS, chosenLabels.texts(chosen.columns(chosenOptions)))
                        .with(options),
                job);
    }

    /** The same for a run, which cannot do without data or labels. */
    public BiFunction<Options, Job, LoadedData> readerForRun() {
        if (source == null) {
            throw new InputException("There is no data. Press \"Open file...\", or load some in the Preprocess tab.");
        }
        String advice = "No labels are chosen. Press \"" + LABELS_BUTTON + "\" and tick the label columns, or name a"
                + " MULAN XML file there."
                + (source instanceof FileSource
                        ? " If one column lists each row's tags, name it under \"" + READING_BUTTON + "\"."
                        : "");
        return reader().andThen(loaded -> loaded.orElseThrow(() -> new InputException(advice)));
    }
}
