package mlfs.io.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.text.TextOptions;
import mlfs.io.ReadOptions;
import mlfs.learning.LearnOptions;
import mlfs.learning.Learner;
import mlfs.learning.Model;
import mlfs.selection.Scope;
import mlfs.selection.Scorer;
import mlfs.selection.SelectOptions;

/** The options in a model file: those that shaped the model or that say how to read its data, in a fixed order. */
final class StoredOptions {
    private static final List<Option<?>> KEPT = Stream.of(
                    ReadOptions.ALL, SelectOptions.ALL, LearnOptions.ALL, List.<Option<?>>of(Options.SEED))
            .flatMap(List::stream)
            .filter(option -> !ReadOptions.OF_ONE_FILE.contains(option))
            // The model's own columns replace this path.
            .filter(option -> option != TextOptions.IGNORE_WORDS)
            .toList();

    private StoredOptions() {}

    /** Defaults are written out, so that the file keeps its meaning if one of them changes. */
    static Map<String, List<String>> write(Model model) {
        Options options =
                model.options().with(SelectOptions.SCOPE, model.global() == null ? Scope.LOCAL : Scope.GLOBAL);
        Map<String, List<String>> texts = new LinkedHashMap<>();
        KEPT.forEach(option -> texts.put(option.name(), options.texts(option)));
        texts.values().removeIf(List::isEmpty);
        return texts;
    }

    /** Only those that differ from today's defaults count as given. */
    static Options read(Map<String, List<String>> stored) {
        Options options = Options.DEFAULTS;
        for (Option<?> option : KEPT) {
            List<String> texts = stored.getOrDefault(option.name(), List.of());
            if (!texts.equals(Options.DEFAULTS.texts(option))) {
                options = with(options, option, texts);
            }
        }
        return options;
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
