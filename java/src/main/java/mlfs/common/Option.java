package mlfs.common;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One option, with the name, default and meaning that it has in every front end.
 *
 * @param name the name without dashes, such as {@code label-list}
 * @param valueLabel what help calls the value; null for a flag
 * @param fallback the default as text; null when there is none
 * @param parser reads the text, or throws an {@link InputException}; {@code toString} of its result must read back
 */
public record Option<T>(
        String name, String valueLabel, String fallback, boolean repeatable, String help, Function<String, T> parser) {

    public static <T> Option<T> of(
            String name, String valueLabel, String fallback, String help, Function<String, T> parser) {
        return new Option<>(name, valueLabel, fallback, false, help, parser);
    }

    public static Option<String> text(String name, String valueLabel, String fallback, String help) {
        return of(name, valueLabel, fallback, help, Function.identity());
    }

    public static Option<Boolean> flag(String name, String help) {
        return of(name, null, "false", help, text -> oneOf(List.of(true, false), text));
    }

    public static Option<Integer> integer(String name, String valueLabel, String fallback, int least, String help) {
        return of(name, valueLabel, fallback, help, text -> wholeNumber(text, least));
    }

    /** An option whose values are an enum's constants, spelled as their {@code toString}. */
    public static <E extends Enum<E>> Option<E> choice(String name, Class<E> type, String fallback, String help) {
        List<E> choices = List.of(type.getEnumConstants());
        String label = choices.stream().map(E::toString).collect(Collectors.joining("|"));
        return of(name, label, fallback, help, text -> oneOf(choices, text));
    }

    /** How users spell an enum constant: {@code ROUND_ROBIN} is {@code round-robin}. */
    public static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static int wholeNumber(String text, int least) {
        String digits = text.strip();
        if (digits.matches("[+-]?\\d{1,10}")) {
            long value = Long.parseLong(digits);
            if (value >= least && value <= Integer.MAX_VALUE) {
                return (int) value;
            }
        }
        throw new InputException("Give a whole number from " + least + " to " + Integer.MAX_VALUE + ".");
    }

    private static <E> E oneOf(List<E> choices, String text) {
        List<String> names = choices.stream().map(E::toString).toList();
        int index = names.indexOf(text.strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new InputException(
                    "Choose from " + String.join(", ", names) + "." + Spelling.suggestion(text, names));
        }
        return choices.get(index);
    }

    /** This option, allowed several times. */
    public Option<T> repeated() {
        return new Option<>(name, valueLabel, fallback, true, help, parser);
    }

    public boolean isFlag() {
        return valueLabel == null;
    }

    public T parse(String text) {
        try {
            return parser.apply(text);
        } catch (InputException e) {
            throw new InputException("'" + text + "' is not valid for " + this + ". " + e.getMessage(), e).about(this);
        }
    }

    /** The option as it is typed: {@code -k} or {@code --scope}. */
    @Override
    public String toString() {
        return (name.length() == 1 ? "-" : "--") + name;
    }
}
