package mlfs.io.labels;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.io.ReadOptions;
import mlfs.io.source.Padding;
import mlfs.io.source.Wording;

/** What stands between the unquoted tags of one column, and the notices for where that is in doubt. */
final class TagSeparators {
    /** Each kind with its full-width and Arabic forms, the ASCII one first. */
    private static final List<String> KINDS = List.of(",\uFF0C\u3001\u060C", ";\uFF1B\u061B", "|\uFF5C");

    static final String ALL = String.join("", KINDS);

    private static final char ENUMERATION_COMMA = '\u3001';
    /** As in "fruit (apples, pears)", where the comma separates no tags. */
    private static final Pattern REMARK = Pattern.compile("\\(\\w[^()\\v;|]*+\\)", Pattern.UNICODE_CHARACTER_CLASS);

    private static final char HIDDEN_COMMA = '\0';

    private final boolean given;
    private final Pattern between;

    private TagSeparators(Stream<String> separators, boolean given) {
        this.given = given;
        between = Pattern.compile(
                Stream.concat(separators.map(Pattern::quote), Stream.of("\\R")).collect(Collectors.joining("|")));
    }

    /** Beside an ASCII separator of another kind, a full-width one is punctuation within a tag. */
    static TagSeparators of(List<String> unquoted, Set<String> known, String place, Options options, Job job) {
        if (options.has(ReadOptions.TAG_SEPARATOR)) {
            return new TagSeparators(Stream.of(options.get(ReadOptions.TAG_SEPARATOR)), true);
        }
        List<String> cells =
                unquoted.stream().map(TagSeparators::withCommasHidden).toList();
        String path = Objects.toString(options.get(ReadOptions.PATH_SEPARATOR), "");
        IntPredicate occurs = c -> path.indexOf(c) < 0 && cells.stream().anyMatch(cell -> cell.indexOf(c) >= 0);
        List<String> ascii =
                KINDS.stream().filter(kind -> occurs.test(kind.charAt(0))).toList();
        if (ascii.size() > 1 && ascii.contains(KINDS.get(0)) && commasAreWithinTags(cells, known)) {
            ascii = ascii.subList(1, ascii.size());
            job.notice(
                    place + " mixes commas with " + Wording.quoted(ascii.get(0).substring(0, 1)) + ". The words around"
                            + " a comma never occur apart, so they are read as one tag. " + ReadOptions.TAG_SEPARATOR
                            + " names the separator.");
        }
        List<String> used = (ascii.isEmpty() ? KINDS : ascii)
                .stream()
                        .flatMapToInt(String::chars)
                        .filter(occurs)
                        .mapToObj(Character::toString)
                        .toList();
        if (used.size() > 1 || used.contains(String.valueOf(ENUMERATION_COMMA))) {
            String likeliest = used.get(used.size() - 1);
            job.notice(place + (used.size() > 1 ? " mixes " : " has ") + Wording.names(used)
                    + ", and tags are split at each. If a tag may hold one of these, name the true separator"
                    + (used.size() > 1
                            ? ", as in " + flag(ReadOptions.TAG_SEPARATOR, likeliest)
                            : " with " + ReadOptions.TAG_SEPARATOR + "."));
        }
        return new TagSeparators(used.stream(), false);
    }

    /** True for "Cakes, Buns" if it recurs, and no other cell has Cakes or Buns without the rest. */
    private static boolean commasAreWithinTags(List<String> cells, Set<String> known) {
        if (!known.isEmpty()) {
            return known.stream().anyMatch(label -> withCommasHidden(label).contains(","));
        }
        List<String> withRepeats = cells.stream()
                .flatMap(cell -> Stream.of(cell.split("[;|\\v]")))
                .map(Padding::stripped)
                .toList();
        Set<String> tags = Set.copyOf(withRepeats);
        List<String> joined =
                withRepeats.stream().filter(tag -> tag.contains(",")).toList();
        return Set.copyOf(joined).size() < joined.size()
                && tags.stream().flatMap(tag -> parts(",", tag)).count() == distinctParts(",", tags);
    }

    List<String> split(String tags) {
        return Stream.of(between.split(given ? tags : withCommasHidden(tags)))
                .map(tag -> tag.replace(HIDDEN_COMMA, ','))
                .toList();
    }

    private static String withCommasHidden(String tags) {
        return REMARK.matcher(tags)
                .replaceAll(remark -> Matcher.quoteReplacement(remark.group().replace(',', HIDDEN_COMMA)));
    }

    static long distinctParts(String joiner, Set<String> tags) {
        return tags.stream().flatMap(tag -> parts(joiner, tag)).distinct().count();
    }

    static Stream<String> parts(String joiner, String tag) {
        return Stream.of(tag.split(Pattern.quote(joiner)))
                .map(Padding::stripped)
                .filter(part -> !part.isEmpty());
    }

    static String flag(Option<String> option, String separator) {
        return Wording.flags(option, List.of(separator));
    }
}
