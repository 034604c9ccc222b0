package weka.filters.supervised.attribute;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.common.WekaObjects;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.WekaView;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.options.SelectOptions;
import mlfs.selection.Aggregation;
import mlfs.selection.Ranking;
import mlfs.selection.Scope;
import mlfs.selection.Selector;
import weka.classifiers.Classifier;
import weka.core.Attribute;
import weka.core.Capabilities;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.WeightedAttributesHandler;
import weka.core.WeightedInstancesHandler;
import weka.filters.Filter;
import weka.filters.SimpleBatchFilter;
import weka.filters.unsupervised.attribute.Remove;

/**
 * Keeps the labels and one global set of features, chosen on the first batch.
 *
 * <p>It is no {@code SupervisedFilter}: Weka would then insist on a class attribute, which multi-label data lacks.
 */
public final class MultiLabelSelection extends SimpleBatchFilter
        implements WeightedInstancesHandler, WeightedAttributesHandler {
    private static final long serialVersionUID = 1L;

    private static final List<Option<?>> OPTIONS = List.of(
            ReadOptions.LABELS,
            SelectOptions.K,
            SelectOptions.SCORER,
            SelectOptions.AGGREGATION,
            SelectOptions.BINARIZE,
            Options.SEED);

    /** Each option's text by its name. Weka serialises filters, and sets a property at every key stroke. */
    private final LinkedHashMap<String, String> texts = new LinkedHashMap<>();

    private Remove remove;
    private String mekaRelation;

    public static void main(String[] args) {
        runFilter(new MultiLabelSelection(), args);
    }

    @Override
    public String globalInfo() {
        return "Selects one set of features for all the labels of multi-label data.\n\n"
                + "The scorer ranks the features for all labels together, or for each label, and then its rankings"
                + " are aggregated. The best k are kept."
                + " The labels and any string, date or relational attributes stay, all in their order, and MEKA's -C"
                + " in the relation name stays true.\n\n"
                + "Inside a classifier such as FilteredClassifier, whose class is one of the labels, the other labels"
                + " are removed too: they would be taken for features, and new rows do not have them.\n\n"
                + "The first batch decides. Filter the training data first and the test data as a second batch:"
                + " a model that is measured on the rows that chose its features looks better than it is.";
    }

    @Override
    public Capabilities getCapabilities() {
        Capabilities capabilities = super.getCapabilities();
        capabilities.enable(Capabilities.Capability.NO_CLASS);
        return capabilities;
    }

    @Override
    public boolean allowAccessToFullInputFormat() {
        return true;
    }

    @Override
    protected Instances determineOutputFormat(Instances input) {
        Options options = options();
        Hierarchy labels = DataFiles.declaredLabels(input, options)
                .orElseThrow(() -> new InputException("The data does not say which attributes are labels. Set the"
                        + " filter's labels (-labels) to a MULAN XML file, a count (6 for the first six attributes,"
                        + " -6 for the last six), or names separated by commas."));
        Set<String> dropped = droppedFeatures(input, labels, options);
        if (input.classIndex() >= 0
                && labels.names().contains(input.classAttribute().name())
                && isInsideClassifier()) {
            dropped.addAll(labels.names());
            dropped.remove(input.classAttribute().name());
        }
        int[] kept = IntStream.range(0, input.numAttributes())
                .filter(index -> !dropped.contains(input.attribute(index).name()))
                .toArray();
        List<String> names = IntStream.of(kept)
                .mapToObj(input::attribute)
                .map(Attribute::name)
                .toList();
        List<String> keptLabels =
                labels.names().stream().filter(name -> !dropped.contains(name)).toList();
        mekaRelation = DataFiles.correctedRelation(input.relationName(), names, keptLabels)
                .orElse(null);
        remove = new Remove();
        remove.setAttributeIndicesArray(kept);
        remove.setInvertSelection(true);
        WekaObjects.call(() -> "The features cannot be removed", () -> remove.setInputFormat(input));
        Instances output = remove.getOutputFormat();
        output.setRelationName(input.relationName());
        return output;
    }

    /**
     * A label as the class does not tell: the Preprocess tab sets the last attribute as the class of its own accord,
     * and there all labels must stay. Weka gives a filter no other sign of who uses it.
     */
    private static boolean isInsideClassifier() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.anyMatch(frame -> Classifier.class.isAssignableFrom(frame.getDeclaringClass())));
    }

    private static Set<String> droppedFeatures(Instances input, Hierarchy labels, Options options) {
        Job job = Job.silent();
        // A global set scores every label on all rows, so a hierarchy would change nothing.
        Dataset data = WekaView.toDataset(input, Hierarchy.flat(labels.names()), job);
        Ranking global = SelectOptions.select(new Selector(data), options.with(SelectOptions.SCOPE, Scope.GLOBAL), job)
                .global();
        if (global.size() == 0) {
            throw new InputException("No label has both classes in the first batch, so no feature can be scored."
                    + " Check the filter's labels, and give the training data first.");
        }
        Set<String> dropped = new HashSet<>();
        data.schema().features().forEach(feature -> dropped.add(feature.name()));
        IntStream.of(global.features())
                .forEach(feature -> dropped.remove(data.feature(feature).name()));
        return dropped;
    }

    /** Weka appends the filter's options to the relation name, where MEKA would take them for part of its count. */
    @Override
    protected void setOutputFormat(Instances format) {
        super.setOutputFormat(format);
        if (format != null && mekaRelation != null) {
            outputFormatPeek().setRelationName(mekaRelation);
        }
    }

    @Override
    protected Instances process(Instances rows) {
        return WekaObjects.call(() -> "The features cannot be removed", () -> Filter.useFilter(rows, remove));
    }

    private Options options() {
        Map<String, List<String>> given = new LinkedHashMap<>();
        OPTIONS.stream()
                .filter(option -> !text(option).isEmpty())
                .forEach(option -> given.put(option.name(), List.of(text(option))));
        return Options.parse(given, OPTIONS);
    }

    private String text(Option<?> option) {
        return texts.getOrDefault(option.name(), Objects.requireNonNullElse(option.fallback(), ""));
    }

    private static String help(Option<?> option) {
        // Unlike the jar, a filter is not told which file its data came from.
        return option == ReadOptions.LABELS
                ? "The labels: a MULAN XML file, a count (6 is the first six attributes, -6 the last six), or names"
                        + " separated by commas. By default MEKA's -C in the relation name."
                : option.help();
    }

    @Override
    public Enumeration<weka.core.Option> listOptions() {
        List<weka.core.Option> listed = new ArrayList<>();
        for (Option<?> option : OPTIONS) {
            boolean valued = !option.isFlag();
            listed.add(new weka.core.Option(
                    "\t" + help(option)
                            + (valued && option.fallback() != null ? "\n\t(default: " + option.fallback() + ")" : ""),
                    option.name(),
                    valued ? 1 : 0,
                    "-" + option.name() + (valued ? " <" + option.valueLabel() + ">" : "")));
        }
        listed.addAll(Collections.list(super.listOptions()));
        return Collections.enumeration(listed);
    }

    @Override
    public void setOptions(String[] words) throws Exception {
        texts.clear();
        for (Option<?> option : OPTIONS) {
            String text = option.isFlag()
                    ? Boolean.toString(Utils.getFlag(option.name(), words))
                    : Utils.getOption(option.name(), words);
            if (!text.isEmpty()) {
                option.parse(text);
                texts.put(option.name(), text);
            }
        }
        super.setOptions(words);
    }

    @Override
    public String[] getOptions() {
        List<String> words = new ArrayList<>();
        for (Option<?> option : OPTIONS) {
            if (!option.isFlag() && !text(option).isEmpty()) {
                words.addAll(List.of("-" + option.name(), text(option)));
            } else if (option.isFlag() && Boolean.parseBoolean(text(option))) {
                words.add("-" + option.name());
            }
        }
        words.addAll(List.of(super.getOptions()));
        return words.toArray(String[]::new);
    }

    public String getLabels() {
        return text(ReadOptions.LABELS);
    }

    public void setLabels(String labels) {
        texts.put(ReadOptions.LABELS.name(), labels);
    }

    public String labelsTipText() {
        return help(ReadOptions.LABELS);
    }

    public String getK() {
        return text(SelectOptions.K);
    }

    public void setK(String k) {
        texts.put(SelectOptions.K.name(), k);
    }

    public String kTipText() {
        return help(SelectOptions.K);
    }

    public String getScorer() {
        return text(SelectOptions.SCORER);
    }

    public void setScorer(String scorer) {
        texts.put(SelectOptions.SCORER.name(), scorer);
    }

    public String scorerTipText() {
        return help(SelectOptions.SCORER);
    }

    public Aggregation getAggregation() {
        return SelectOptions.AGGREGATION.parse(text(SelectOptions.AGGREGATION));
    }

    public void setAggregation(Aggregation aggregation) {
        texts.put(SelectOptions.AGGREGATION.name(), aggregation.toString());
    }

    public String aggregationTipText() {
        return help(SelectOptions.AGGREGATION);
    }

    public boolean getBinarize() {
        return SelectOptions.BINARIZE.parse(text(SelectOptions.BINARIZE));
    }

    public void setBinarize(boolean binarize) {
        texts.put(SelectOptions.BINARIZE.name(), Boolean.toString(binarize));
    }

    public String binarizeTipText() {
        return help(SelectOptions.BINARIZE);
    }

    public int getSeed() {
        return Integer.parseInt(text(Options.SEED).strip());
    }

    public void setSeed(int seed) {
        texts.put(Options.SEED.name(), Integer.toString(seed));
    }

    public String seedTipText() {
        return help(Options.SEED);
    }
}
