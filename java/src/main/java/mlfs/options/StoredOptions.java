package mlfs.options;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.text.TextOptions;
import mlfs.io.ReadOptions;
import mlfs.learning.Learner;
import mlfs.learning.Model;
import mlfs.learning.decision.Thresholds;
import mlfs.selection.Method;
import mlfs.selection.Scorer;

/** The options that a model remembers: those given to shape it or to read its data, in a fixed order. */
public final class StoredOptions {
    private static final List<Option<?>> KEPT = Stream.of(
                    ReadOptions.ALL, SelectOptions.ALL, LearnOptions.ALL, List.<Option<?>>of(Options.SEED))
            .flatMap(List::stream)
            .filter(option -> !ReadOptions.OF_ONE_FILE.contains(option) || ReadOptions.ASIDES.contains(option))
            .filter(option -> option != TextOptions.IGNORE_WORDS && option != PanelOptions.COSTS)
            .toList();

    /** Giving one of these means something even with its default value. Any other is then left out. */
    private static final List<Option<?>> SAID_BY_BEING_GIVEN =
            List.of(SelectOptions.K, SelectOptions.SCORER, LearnOptions.LEARNER, TextOptions.MIN_WORD_COUNT);

    private static final String FORBADE_WORDS = "forbade-words";

    /** The column of a format that is text without any option saying so. */
    private static final String UNNAMED_TEXT = "text";

    private StoredOptions() {}

    /** Whether any words were forbidden in training. The model does not know which. */
    public static boolean forbadeWords(Model model) {
        return model.provenance().options().containsKey(FORBADE_WORDS);
    }

    public static boolean forbidsWords(Options options) {
        return options.has(TextOptions.IGNORE_WORDS)
                || !ignoredColumns(options).equals(options.all(TextOptions.IGNORE));
    }

    /** They hold no path, and no word that was forbidden. */
    static Map<String, List<String>> texts(Options options) {
        Options told = options.withAll(TextOptions.IGNORE, ignoredColumns(options));
        Map<String, List<String>> texts = new LinkedHashMap<>();
        KEPT.stream()
                .filter(option -> told.changes(option) || told.has(option) && SAID_BY_BEING_GIVEN.contains(option))
                .forEach(option -> texts.put(option.name(), told.texts(option)));
        if (forbidsWords(options)) {
            texts.put(FORBADE_WORDS, List.of("true"));
        }
        return texts;
    }

    private static List<String> ignoredColumns(Options options) {
        List<String> texts = Stream.concat(
                        Stream.of(UNNAMED_TEXT),
                        ReadOptions.withTypedTexts(options).all(ReadOptions.TEXT).stream()
                                .flatMap(typed -> Stream.concat(Stream.of(typed), Stream.of(typed.split(",")))))
                .map(column -> column.strip() + ":")
                .toList();
        Predicate<String> isTerm =
                name -> texts.stream().anyMatch(prefix -> name.regionMatches(true, 0, prefix, 0, prefix.length()));
        return options.all(TextOptions.IGNORE).stream()
                .flatMap(typed -> TextOptions.namesIn(typed).stream().anyMatch(isTerm)
                        ? TextOptions.namesIn(typed).stream().filter(isTerm.negate())
                        : Stream.of(typed))
                .toList();
    }

    /** The options that hold for any rows that the model is given: those need no id, group or fold. */
    public static Options of(Model model) {
        return all(model)
                .only(KEPT.stream()
                        .filter(option -> !ReadOptions.OF_ONE_FILE.contains(option))
                        .toList());
    }

    /** All that the model was trained with. Its learners and scorer are only names. */
    public static Options all(Model model) {
        Options options = Options.DEFAULTS;
        for (Option<?> option : KEPT) {
            options = with(options, option, model.provenance().options().getOrDefault(option.name(), List.of()));
        }
        return model.rule() instanceof Thresholds
                ? options.withAll(LearnOptions.DECIDE, List.of())
                : options.with(LearnOptions.DECIDE, model.rule().decision());
    }

    /** How the model's labels were learnt. */
    public static Method method(Model model) {
        return SelectOptions.plan(of(model).only(List.of(SelectOptions.METHOD)))
                .methodFor(model.schema().labels());
    }

    private static Options with(Options options, Option<?> option, List<String> texts) {
        if (option == LearnOptions.LEARNER) {
            return options.withAll(
                    LearnOptions.LEARNER, texts.stream().map(Learner::stored).toList());
        }
        if (option == SelectOptions.SCORER) {
            return options.withAll(
                    SelectOptions.SCORER, texts.stream().map(Scorer::stored).toList());
        }
        return options.withTexts(option, texts);
    }
}
