package mlfs.mulan;

import java.io.Serializable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.learning.Learner;
import mlfs.options.LearnOptions;
import mlfs.options.SelectOptions;
import mlfs.selection.Ranker;
import mlfs.selection.Scorer;
import weka.attributeSelection.ASEvaluation;
import weka.classifiers.Classifier;

/** A learner's options in a form that {@code makeCopy} can serialise: texts, and Weka objects as they were given. */
final class Settings implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final List<Option<?>> SCORING =
            List.of(SelectOptions.K, SelectOptions.SCORER, SelectOptions.BINARIZE, Options.SEED, Job.THREADS);
    private static final List<Option<?>> ALL = Stream.of(SCORING, SelectOptions.ALL, LearnOptions.ALL)
            .flatMap(List::stream)
            .distinct()
            .toList();

    private final List<String> accepted;
    private final LinkedHashMap<String, List<String>> texts = new LinkedHashMap<>();

    /** The options in which an untrusted model file names a class. */
    private final Set<String> untrusted = new HashSet<>();

    private Classifier learner;
    private ASEvaluation evaluator;

    // A user's ranker is often a lambda, which cannot be serialised. Copies then share it.
    private String rankerName;
    private transient Ranker ranker;
    private Serializable serialisedRanker;

    private Settings(Stream<Option<?>> options) {
        accepted = options.map(Option::name).toList();
    }

    /** Takes the options of selection and of learning. */
    static Settings forLearning() {
        return new Settings(ALL.stream());
    }

    /** Takes only the options of scoring, and {@code more}. */
    static Settings forSelecting(Option<?>... more) {
        return new Settings(Stream.concat(SCORING.stream(), Stream.of(more)));
    }

    /** Those of an opened model. They stay text until it is built again. */
    static Settings stored(Options options, boolean trust) {
        Settings settings = forLearning();
        settings.texts.putAll(options.only(ALL).texts());
        for (Option<?> option : List.of(LearnOptions.LEARNER, SelectOptions.SCORER)) {
            if (!trust && options.texts(option).stream().anyMatch(text -> text.contains("."))) {
                settings.untrusted.add(option.name());
            }
        }
        return settings;
    }

    Settings learner(Classifier classifier) {
        learner = Objects.requireNonNull(classifier, "The learner is null.");
        return this;
    }

    Settings ranking(ASEvaluation attributeEvaluator, int k) {
        Scorer.of(Objects.requireNonNull(attributeEvaluator, "The evaluator is null."));
        evaluator = attributeEvaluator;
        return set(SelectOptions.K.name(), Integer.toString(k));
    }

    Settings ranker(String name, Ranker own) {
        set(SelectOptions.SCORER.name());
        rankerName = Scorer.named(name, own).name();
        ranker = own;
        serialisedRanker = own instanceof Serializable serializable ? serializable : null;
        return this;
    }

    /** Completes a copy that was made by serialising. */
    void shareRankerWith(Settings copy) {
        copy.ranker = ranker;
    }

    Settings set(String name, String... values) {
        if (!accepted.contains(name)) {
            throw new InputException("There is no option '" + name + "' here. Choose from "
                    + String.join(", ", accepted) + "." + Spelling.suggestion(name, accepted));
        }
        Options.parse(Map.of(name, List.of(values)), ALL);
        texts.put(name, List.of(values));
        untrusted.remove(name);
        learner = name.equals(LearnOptions.LEARNER.name()) ? null : learner;
        if (name.equals(SelectOptions.SCORER.name())) {
            evaluator = null;
            rankerName = null;
            serialisedRanker = null;
        }
        return this;
    }

    Options options() {
        if (!untrusted.isEmpty()) {
            String name = untrusted.iterator().next();
            throw new InputException("The " + name + " " + texts.get(name) + " comes from a model file, and building"
                    + " again would run it. Call setOption(\"" + name + "\", ...), or open the file with trust.");
        }
        Options options = Options.parse(texts, ALL);
        options = learner == null ? options : options.with(LearnOptions.LEARNER, Learner.of(learner));
        if (rankerName != null) {
            return options.with(SelectOptions.SCORER, Scorer.named(rankerName, ownRanker()));
        }
        return evaluator == null ? options : options.with(SelectOptions.SCORER, Scorer.of(evaluator));
    }

    private Ranker ownRanker() {
        if (ranker == null && serialisedRanker == null) {
            throw new InputException("The ranker " + rankerName + " was lost when its learner was serialised."
                    + " Let its class implement Serializable, or call setRanker again.");
        }
        return ranker == null ? (Ranker) serialisedRanker : ranker;
    }
}
