package mlfs.bridge;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import mlfs.common.Job;
import mlfs.common.Json;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.evaluation.EvaluateOptions;
import mlfs.io.ReadOptions;
import mlfs.options.LearnOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;

/** Every option that Python may send. */
public final class OptionTable {
    record Group(String name, List<Option<?>> options) {}

    private static final List<Group> GROUPS = List.of(
            new Group("read", ReadOptions.ALL),
            new Group("select", SelectOptions.ALL),
            new Group("learn", LearnOptions.ALL),
            new Group("evaluate", EvaluateOptions.ALL),
            new Group("common", List.of(Options.SEED, Job.THREADS)));
    private static final List<Option<?>> ALL =
            GROUPS.stream().flatMap(group -> group.options().stream()).toList();

    private OptionTable() {}

    static Options parse(String json) {
        Map<String, List<String>> texts = Requests.lists(json);
        List<String> learners = Objects.requireNonNullElse(texts.remove(LearnOptions.LEARNER.name()), List.of());
        List<String> scorers = Objects.requireNonNullElse(texts.remove(SelectOptions.SCORER.name()), List.of());
        Options options = Options.parse(texts, ALL);
        int seed = options.get(Options.SEED);
        return options.withAll(
                        SelectOptions.SCORER,
                        scorers.stream().map(PythonScorer::parse).toList())
                .withAll(
                        LearnOptions.LEARNER,
                        learners.stream()
                                .map(text -> PythonLearner.parse(text, seed))
                                .toList());
    }

    public static String describe() {
        return Json.of(GROUPS.stream()
                .flatMap(group -> group.options().stream().map(option -> describe(option, group)))
                .toList());
    }

    private static Map<String, Object> describe(Option<?> option, Group group) {
        Map<String, Object> described = new LinkedHashMap<>();
        described.put("name", option.name());
        described.put("value_label", option.valueLabel());
        described.put("default", option.fallback());
        described.put("repeatable", option.repeatable());
        described.put("help", option.help());
        described.put("group", group.name());
        return described;
    }

    /** Refuses bad or clashing options, and gives every option's texts, with the defaults filled in. */
    public static String check(String json) {
        Options options = parse(json);
        Recipes.of(options);
        EvaluateOptions.check(options);
        Map<String, List<String>> texts = new LinkedHashMap<>();
        ALL.forEach(option -> texts.put(option.name(), options.texts(option)));
        return Json.of(texts);
    }
}
