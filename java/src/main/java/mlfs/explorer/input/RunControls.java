package mlfs.explorer.input;

import java.awt.BorderLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.swing.ButtonGroup;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JRadioButton;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.evaluation.EvaluateOptions;
import mlfs.explorer.widget.Dialogs;
import mlfs.explorer.widget.Form;
import mlfs.explorer.widget.ObjectChooser;
import mlfs.explorer.widget.OptionField;
import mlfs.explorer.widget.OptionsDialog;
import mlfs.explorer.widget.Widgets;
import mlfs.learning.Learner;
import mlfs.options.LearnOptions;
import mlfs.options.PanelOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.selection.Method;
import mlfs.selection.Rankers;
import mlfs.selection.Scope;
import mlfs.selection.Scorer;
import weka.attributeSelection.ASEvaluation;
import weka.attributeSelection.GainRatioAttributeEval;
import weka.classifiers.Classifier;
import weka.classifiers.trees.J48;

/** The controls for selecting, learning and testing, and the options that they stand for. */
public final class RunControls {
    public static final String MORE_BUTTON = "More options...";

    private static final List<Option<?>> FIELDS = List.of(
            SelectOptions.K,
            SelectOptions.SCOPE,
            SelectOptions.AGGREGATION,
            SelectOptions.METHOD,
            SelectOptions.ORDER,
            LearnOptions.BUDGET,
            PanelOptions.COLUMNS,
            LearnOptions.AUTO,
            LearnOptions.OPTIMIZE,
            EvaluateOptions.FOLDS);

    /** Whatever has no control on the tab itself, so a new option appears here by itself. */
    public static final List<Option<?>> MORE = Stream.of(
                    SelectOptions.ALL,
                    LearnOptions.ALL,
                    EvaluateOptions.ALL,
                    List.<Option<?>>of(Options.SEED, Job.THREADS))
            .flatMap(List::stream)
            .filter(option -> !FIELDS.contains(option))
            .filter(option -> !List.of(SelectOptions.SCORER, LearnOptions.LEARNER, EvaluateOptions.TEST)
                    .contains(option))
            .toList();

    private static final Option<String> OTHER_LEARNERS = Option.text(
                    "other-learners",
                    "LEARNER",
                    null,
                    "With Auto, further learners for each label to choose from: names or Weka command lines.")
            .repeated();

    private final ObjectChooser scorer = new ObjectChooser(
            SelectOptions.SCORER,
            SelectOptions.SCORER.fallback(),
            Rankers.names(),
            ASEvaluation.class,
            new GainRatioAttributeEval());
    private final ObjectChooser learner =
            new ObjectChooser(LearnOptions.LEARNER, "self-tuned", Learner.NAMES, Classifier.class, new J48());
    private final Map<Option<?>, OptionField> fields = new LinkedHashMap<>();
    private final Form options = Widgets.titled("Options", new Form());
    private final JLabel orderCaption;
    private final JRadioButton crossValidation = new JRadioButton("Cross-validation", true);
    private final JRadioButton suppliedTest = new JRadioButton("Supplied test set");
    private final JButton moreButton =
            Widgets.button(MORE_BUTTON, "Decision rule, class balance, repeats, seed and others", this::askForMore);
    private List<Path> testFiles = List.of();
    private Options more = Options.DEFAULTS;

    public RunControls() {
        FIELDS.forEach(option -> fields.put(option, new OptionField(option)));
        fields.get(SelectOptions.K).startBlank();
        options.addRow("Features (k)", control(SelectOptions.K));
        options.addRow("Or a budget", control(LearnOptions.BUDGET));
        options.addRow("Panel (columns)", control(PanelOptions.COLUMNS));
        addRow(SelectOptions.SCOPE);
        addRow(SelectOptions.AGGREGATION);
        addRow(SelectOptions.METHOD);
        orderCaption = addRow(SelectOptions.ORDER);
        ((JCheckBox) control(LearnOptions.AUTO)).setText("Auto, optimize");
        options.addRow(control(LearnOptions.AUTO), control(LearnOptions.OPTIMIZE));

        ButtonGroup test = new ButtonGroup();
        test.add(crossValidation);
        test.add(suppliedTest);
        options.addRow(
                crossValidation,
                Widgets.beside(new JLabel("Folds"), BorderLayout.WEST, control(EvaluateOptions.FOLDS)));
        options.addRow(suppliedTest, Widgets.button("Set...", EvaluateOptions.TEST.help(), this::askForTestFiles));
        options.addRow(moreButton);

        fields.get(SelectOptions.METHOD).onChange(this::enableWhatApplies);
        fields.get(LearnOptions.AUTO).onChange(this::enableWhatApplies);
        fields.get(LearnOptions.BUDGET).onChange(this::enableWhatApplies);
        fields.get(PanelOptions.COLUMNS).onChange(this::enableWhatApplies);
        scorer.onChange(this::enableWhatApplies);
        learner.onChange(this::enableWhatApplies);
        suppliedTest.addItemListener(event -> enableWhatApplies());
        enableWhatApplies();
    }

    private JComponent control(Option<?> option) {
        return fields.get(option).control();
    }

    private JLabel addRow(Option<?> option) {
        return options.addRow(fields.get(option).caption(), control(option));
    }

    public void addChoosersTo(Form form) {
        learner.alignWith(scorer);
        form.addRow("Evaluator", scorer).setToolTipText("What ranks the features");
        form.addRow("Learner", learner).setToolTipText("What learns each label from its features");
    }

    public JComponent optionsPanel() {
        return options;
    }

    private void enableWhatApplies() {
        Method method = fields.get(SelectOptions.METHOD).addTo(Options.DEFAULTS).get(SelectOptions.METHOD);
        boolean chain = method == Method.CHAIN;
        boolean adaptation = method != null && method.isAdaptation();
        control(LearnOptions.BUDGET).setEnabled(!chain && !adaptation);
        control(PanelOptions.COLUMNS).setEnabled(!chain && !adaptation);
        boolean byWeights = fields.get(LearnOptions.BUDGET).isFilled()
                || fields.get(PanelOptions.COLUMNS).isFilled()
                || Recipes.selectingByWeights(more) != null;
        scorer.setEnabled(!byWeights);
        boolean together = Scorer.parse(scorer.name()).isGlobal();
        boolean oneScope = chain || adaptation || byWeights || together;
        if (oneScope) {
            fields.get(SelectOptions.SCOPE)
                    .show(Options.DEFAULTS.with(SelectOptions.SCOPE, chain || byWeights ? Scope.LOCAL : Scope.GLOBAL));
        }
        control(SelectOptions.K).setEnabled(!fields.get(LearnOptions.BUDGET).isFilled());
        control(SelectOptions.SCOPE).setEnabled(!oneScope);
        control(SelectOptions.AGGREGATION).setEnabled(!chain && !byWeights && !together);
        control(SelectOptions.ORDER).setEnabled(chain);
        control(SelectOptions.ORDER).setVisible(chain);
        orderCaption.setVisible(chain);
        learner.setEnabled(!adaptation && !byWeights);
        control(LearnOptions.AUTO).setEnabled(!chain && !adaptation && !byWeights);
        control(LearnOptions.OPTIMIZE).setEnabled(isAuto() || byWeights || !chain && !adaptation && !learner.isNamed());
        control(EvaluateOptions.FOLDS).setEnabled(!suppliedTest.isSelected());
    }

    private boolean isAuto() {
        return fields.get(LearnOptions.AUTO).addTo(Options.DEFAULTS).get(LearnOptions.AUTO);
    }

    private void askForTestFiles() {
        List<Path> chosen = Dialogs.open(options, "Test set", true);
        if (!chosen.isEmpty()) {
            testFiles = chosen;
            suppliedTest.setSelected(true);
            suppliedTest.setToolTipText("Test on " + FileSource.names(chosen));
        }
    }

    private void askForMore() {
        List<Option<?>> asked = new ArrayList<>(MORE);
        asked.add(MORE.indexOf(LearnOptions.DECIDE) + 1, OTHER_LEARNERS);
        OptionsDialog.ask(options.getRootPane(), "More options", asked, more).ifPresent(answer -> more = answer);
        enableWhatApplies();
        int changed = more.texts().size();
        moreButton.setText(changed == 0 ? MORE_BUTTON : "More options (" + changed + " set)...");
    }

    /** The options that differ from their defaults. Refuses those that cannot go together. */
    public Options read() {
        Options given = Options.DEFAULTS;
        for (OptionField field : fields.values()) {
            given = field.addTo(given);
        }
        given = given.withTexts(SelectOptions.SCORER, scorer.isNamed() ? List.of(scorer.text()) : List.of());
        List<String> others = isAuto() ? more.all(OTHER_LEARNERS) : List.of();
        List<String> learners =
                new ArrayList<>(learner.isNamed() || !others.isEmpty() ? List.of(learner.text()) : List.of());
        learners.addAll(others);
        given = given.withTexts(LearnOptions.LEARNER, learners).with(more.only(MORE));
        if (suppliedTest.isSelected()) {
            if (testFiles.isEmpty()) {
                throw new InputException("No test set is chosen. Press \"Set...\", or choose cross-validation.");
            }
            given = given.withAll(
                    EvaluateOptions.TEST, testFiles.stream().map(Path::toString).toList());
        }
        Recipes.of(given);
        EvaluateOptions.check(given);
        return given;
    }

    /** The seed alone, which reading needs for a sample. */
    public Options seed() {
        return more.only(List.of(Options.SEED));
    }
}
