package mlfs.common;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The immutable values of the options that a user gave. The others answer with their defaults. */
public final class Options {
    public static final Options DEFAULTS = new Options(Map.of());

    public static final Option<Integer> SEED = Option.integer("seed", "N", "1", 0, "Seed of every random choice.");

    private final Map<Option<?>, List<?>> given;

    private Options(Map<Option<?>, List<?>> given) {
        this.given = given;
    }

    /** Reads values by option name, refusing a name that is not among {@code known}. */
    public static Options parse(Map<String, List<String>> texts, Collection<Option<?>> known) {
        Map<String, Option<?>> byName = new LinkedHashMap<>();
        known.forEach(option -> byName.put(option.name(), option));
        Options options = DEFAULTS;
        for (Map.Entry<String, List<String>> entry : texts.entrySet()) {
            Option<?> option = byName.get(entry.getKey());
            if (option == null) {
                throw new InputException("There is no option '" + entry.getKey() + "'."
                        + Spelling.suggestion(entry.getKey(), byName.keySet()));
            }
            options = options.withTexts(option, entry.getValue());
        }
        return options;
    }

    public <T> Options with(Option<T> option, T value) {
        return withAll(option, List.of(value));
    }

    public Options withText(Option<?> option, String text) {
        return withTexts(option, List.of(text));
    }

    public <T> Options withTexts(Option<T> option, List<String> texts) {
        return withAll(option, texts.stream().map(option::parse).toList());
    }

    /** Replaces the option's values. An empty list brings back its default. */
    public <T> Options withAll(Option<T> option, List<T> values) {
        if (values.size() > 1 && !option.repeatable()) {
            throw new InputException(option + " takes one value, but got " + values + ". Give it once.").about(option);
        }
        Map<Option<?>, List<?>> changed = new LinkedHashMap<>(given);
        changed.compute(option, (key, old) -> values.isEmpty() ? null : List.copyOf(values));
        return new Options(changed);
    }

    /** These options, overridden by those given in {@code other}. */
    public Options with(Options other) {
        Map<Option<?>, List<?>> changed = new LinkedHashMap<>(given);
        changed.putAll(other.given);
        return new Options(changed);
    }

    public Options only(Collection<Option<?>> kept) {
        Map<Option<?>, List<?>> changed = new LinkedHashMap<>(given);
        changed.keySet().retainAll(kept);
        return new Options(changed);
    }

    public boolean has(Option<?> option) {
        return given.containsKey(option);
    }

    /** Whether the option was given a value other than its default. */
    public boolean changes(Option<?> option) {
        return has(option) && !texts(option).equals(DEFAULTS.texts(option));
    }

    /** The value, else the default, else null. */
    public <T> T get(Option<T> option) {
        List<T> values = all(option);
        return values.isEmpty() ? null : values.get(0);
    }

    @SuppressWarnings("unchecked")
    public <T> List<T> all(Option<T> option) {
        if (has(option)) {
            return (List<T>) given.get(option);
        }
        return option.fallback() == null ? List.of() : List.of(option.parse(option.fallback()));
    }

    public List<String> texts(Option<?> option) {
        return all(option).stream().map(Object::toString).toList();
    }

    /** The given options as {@link #parse} reads them. */
    public Map<String, List<String>> texts() {
        Map<String, List<String>> texts = new LinkedHashMap<>();
        given.keySet().forEach(option -> texts.put(option.name(), texts(option)));
        return texts;
    }

    /** The given options as command-line arguments, not yet quoted for a shell. */
    public List<String> arguments() {
        List<String> arguments = new ArrayList<>();
        for (Option<?> option : given.keySet()) {
            for (String text : texts(option)) {
                if (!option.isFlag()) {
                    arguments.addAll(List.of(option.toString(), text));
                } else if (Boolean.parseBoolean(text)) {
                    arguments.add(option.toString());
                }
            }
        }
        return arguments;
    }
}
