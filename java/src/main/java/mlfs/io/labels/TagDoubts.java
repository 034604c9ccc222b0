package mlfs.io.labels;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.MissingWords;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;

/**
 * The signs that a column's tags were not read as they were meant. None is sure, so each gives a notice.
 *
 * @param place names the column
 * @param cells the tags of each distinct cell
 */
record TagDoubts(String place, Set<String> tags, List<List<String>> cells, Options options, Job job) {
    private static final Pattern JOINER = Pattern.compile("\\h*+[\\p{P}\\p{S}]++\\h*+|\\h(?:and|AND)\\h");
    private static final Pattern SPACE = Pattern.compile("\\h");
    private static final int CANDIDATES_TRIED = 8;
    private static final int CELLS_THAT_SHOW_A_PAIR = 3;
    private static final Pattern NOTHING = Pattern.compile(
            "(?i)[-.\u2013\u2014]+|[(<\\[]?(none|null|nil|nat|blank|empty|undefined|no[ _](tag|label)s?)[)>\\]]?");
    private static final Pattern SCORED = Pattern.compile("(?i).+[:=]\\h*([01](\\.\\d+)?|true|false)");
    private static final Pattern WRAPPED =
            Pattern.compile("(\\\\[\"']|[\u2018\u201C]).*[\"'\u2019\u201D]|[^(]*\\)|.*\\([^)]*|[^\\[]*]|.*\\[[^\\]]*");

    void warnOfOddTags() {
        List<String> words = matching(MissingWords::isAny);
        if (!words.isEmpty()) {
            job.notice(place + " has " + Wording.names(words) + " among its tags, so that is read as a label. If it"
                    + " stands for a missing value, take it out of the lists.");
        }
        List<String> blanks = matching(tag -> !words.contains(tag)
                && NOTHING.matcher(tag).matches()
                && cells.stream().noneMatch(cell -> cell.size() > 1 && cell.contains(tag)));
        if (!blanks.isEmpty()) {
            job.notice(place + ": " + Wording.names(blanks) + " is read as a label. If it means no tags, leave those"
                    + " cells empty; if it means unknown, add " + Wording.flags(ReadOptions.UNKNOWN_LABEL, blanks));
        }
        List<String> scored = matching(SCORED.asMatchPredicate());
        if (tags.size() > 1 && scored.size() == tags.size()) {
            job.notice(place + ": every tag ends in a score, as in " + Wording.quoted(scored.get(0)) + ", and that is"
                    + " read as part of its name. Save scores as {\"a\": 0.9}, and add " + ReadOptions.LABEL_THRESHOLD);
        }
        if (tags.size() > 2 && tags.stream().allMatch(tag -> tag.matches("[01]+"))) {
            job.notice(place + ": every tag is made of 0 and 1, and is read as a name. If the cells are vectors, give"
                    + " them back their leading zeros, or write them as [0, 1, 1].");
        }
        List<String> wrapped = matching(WRAPPED.asMatchPredicate());
        if (wrapped.size() > 1) {
            job.notice(place + ": tags such as " + Wording.quoted(wrapped.get(0)) + " keep a quote or half a pair of"
                    + " brackets. If the cells are lists, save them as [\"a\", \"b\"]; if a tag was cut in two, give "
                    + ReadOptions.TAG_SEPARATOR);
        }
    }

    private List<String> matching(Predicate<String> test) {
        return tags.stream().filter(test).sorted().toList();
    }

    /** Two tags that only ever stand side by side may be one name with a comma in it. */
    void warnOfCutTags(List<TagCell> given) {
        Map<String, Long> counts = counts(cells.stream().flatMap(List::stream));
        counts(cells.stream()
                        .flatMap(cell -> IntStream.range(1, cell.size()).mapToObj(at -> cell.subList(at - 1, at + 1))))
                .entrySet()
                .stream()
                .filter(pair -> pair.getValue() >= CELLS_THAT_SHOW_A_PAIR
                        && pair.getKey().stream().map(counts::get).allMatch(pair.getValue()::equals))
                .map(pair -> String.join(", ", pair.getKey()))
                .sorted()
                .limit(CANDIDATES_TRIED)
                .filter(name -> given.stream()
                        .anyMatch(cell -> cell.tree() == null && cell.text().contains(name)))
                .findFirst()
                .ifPresent(
                        name -> job.notice(place + ": " + Wording.quoted(name) + " is read as two tags, but they never"
                                + " occur apart. If it is one, put it in quotes, or separate tags with | and add "
                                + TagSeparators.flag(ReadOptions.TAG_SEPARATOR, "|")));
    }

    private static <T> Map<T, Long> counts(Stream<T> items) {
        return items.collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    }

    /** Looks for a separator that would explain the long tags. Quotes settle a tag, unless it holds a whole list. */
    void warnOfUnsplitTags(boolean oneEach, boolean quoted) {
        String path = options.get(ReadOptions.PATH_SEPARATOR);
        Map<String, Long> joiners = counts(tags.stream()
                .flatMap(tag -> Stream.of(JOINER, SPACE)
                        .flatMap(joiner -> joiner.matcher(tag).results()))
                .map(MatchResult::group)
                .map(joiner -> joiner.isBlank() || joiner.matches("(?i).and.") ? joiner : joiner.strip())
                .filter(joiner -> path == null || !path.contains(joiner))
                .filter(joiner -> !quoted || TagSeparators.ALL.contains(joiner)));
        joiners.keySet().stream()
                .sorted(Comparator.<String, Long>comparing(joiners::get)
                        .reversed()
                        .thenComparing(Function.identity()))
                .limit(CANDIDATES_TRIED)
                .filter(joiner -> explains(joiner, oneEach))
                .min(Comparator.<String>comparingLong(joiner -> -composed(joiner))
                        .thenComparingLong(joiner -> TagSeparators.distinctParts(joiner, tags)))
                .ifPresent(joiner -> job.notice(place + ": " + (oneEach ? "no row has two tags, and " : "")
                        + "long tags such as "
                        + Wording.quoted(
                                joined(joiner).min(Comparator.naturalOrder()).orElseThrow())
                        + " are made of the short ones. Each is read as one label. To split them, "
                        + howToSplit(joiner, oneEach, quoted)));
    }

    private static String howToSplit(String joiner, boolean oneEach, boolean quoted) {
        if (quoted) {
            return "save each as an item of its own, as in [\"a\", \"b\"].";
        }
        String tags = oneEach
                ? "add " + TagSeparators.flag(ReadOptions.TAG_SEPARATOR, joiner)
                : "write the same separator between all tags";
        return joiner.matches("[/\\\\>.:]+|->")
                ? tags + "; if they are paths in a hierarchy, add "
                        + TagSeparators.flag(ReadOptions.PATH_SEPARATOR, joiner)
                : tags;
    }

    /** Most long tags have only parts that also stand alone, or no row has two tags and splitting gives fewer. */
    private boolean explains(String joiner, boolean oneEach) {
        long joined = joined(joiner).count();
        long composed = composed(joiner);
        return composed > (oneEach ? 0 : 1) && 2 * composed >= joined
                || oneEach && joined > 0 && TagSeparators.distinctParts(joiner, tags) < tags.size();
    }

    private long composed(String joiner) {
        return joined(joiner)
                .filter(tag -> TagSeparators.parts(joiner, tag).allMatch(tags::contains))
                .count();
    }

    private Stream<String> joined(String joiner) {
        return tags.stream()
                .filter(tag -> tag.contains(joiner)
                        && TagSeparators.parts(joiner, tag).count() > 1
                        && !tag.matches("\\d+\\.0"));
    }
}
