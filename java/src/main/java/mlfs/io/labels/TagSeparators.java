package mlfs.io.labels;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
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
    private static final Pattern JOINER = Pattern.compile("\\h*+[\\p{P}\\p{S}]++\\h*+|\\h(?:and|AND)\\h|\\h");
    private static final int JOINERS_TRIED = 8;

    private final Pattern between;

    private TagSeparators(Stream<String> separators) {
        between = Pattern.compile(
                Stream.concat(separators.map(Pattern::quote), Stream.of("\\R")).collect(Collectors.joining("|")));
    }

    /** Beside an ASCII separator of another kind, a full-width one is punctuation within a tag. */
    static TagSeparators of(List<String> cells, Set<String> known, String place, Options options, Job job) {
        if (options.has(ReadOptions.TAG_SEPARATOR)) {
            return new TagSeparators(Stream.of(options.get(ReadOptions.TAG_SEPARATOR)));
        }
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
        return new TagSeparators(used.stream());
    }

    /** True for "Cakes, Buns" if it recurs, and no other cell has Cakes or Buns without the rest. */
    private static boolean commasAreWithinTags(List<String> cells, Set<String> known) {
        if (!known.isEmpty()) {
            return known.stream().anyMatch(label -> label.contains(","));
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
        return List.of(between.split(tags));
    }

    /** For a column in which no row has two tags: looks for a separator that would explain its long tags. */
    static void warnOfUnsplitTags(Set<String> tags, String place, Options options, Job job) {
        String path = options.get(ReadOptions.PATH_SEPARATOR);
        Map<String, Long> joiners = tags.stream()
                .flatMap(tag -> JOINER.matcher(tag).results().map(found -> found.group()))
                .map(joiner -> joiner.isBlank() || joiner.matches("(?i).and.") ? joiner : joiner.strip())
                .filter(joiner -> path == null || !path.contains(joiner))
                .collect(Collectors.groupingBy(Function.identity(), TreeMap::new, Collectors.counting()));
        joiners.keySet().stream()
                .sorted(Comparator.comparing(joiners::get).reversed())
                .limit(JOINERS_TRIED)
                .filter(joiner -> explains(joiner, tags))
                .min(Comparator.comparingLong(joiner -> distinctParts(joiner, tags)))
                .ifPresent(joiner -> job.notice(place + ": no row has two tags, and long tags such as "
                        + Wording.quoted(joined(joiner, tags)
                                .min(Comparator.naturalOrder())
                                .orElseThrow())
                        + " are made of the short ones. Each is read as one label. To split them, add "
                        + flag(ReadOptions.TAG_SEPARATOR, joiner)
                        + (joiner.matches("[/\\\\>.:]+|->")
                                ? "; if they are paths in a hierarchy, add " + flag(ReadOptions.PATH_SEPARATOR, joiner)
                                : "")));
    }

    /** Splitting gives fewer labels, or most long tags have only parts that also stand alone. */
    private static boolean explains(String joiner, Set<String> tags) {
        long composed = joined(joiner, tags)
                .filter(tag -> parts(joiner, tag).allMatch(tags::contains))
                .count();
        return composed > 0 && 2 * composed >= joined(joiner, tags).count()
                || joined(joiner, tags).findAny().isPresent() && distinctParts(joiner, tags) < tags.size();
    }

    private static Stream<String> joined(String joiner, Set<String> tags) {
        return tags.stream().filter(tag -> parts(joiner, tag).count() > 1);
    }

    private static long distinctParts(String joiner, Set<String> tags) {
        return tags.stream().flatMap(tag -> parts(joiner, tag)).distinct().count();
    }

    private static Stream<String> parts(String joiner, String tag) {
        return Stream.of(tag.split(Pattern.quote(joiner)))
                .map(Padding::stripped)
                .filter(part -> !part.isEmpty());
    }

    private static String flag(Option<String> option, String separator) {
        return Wording.flags(option, List.of(separator));
    }
}
