package mlfs.io.labels;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Labels;

/** Cells that say of each label whether it holds, as {@code {"bug": 1, "login": 0}} and {@code bug-1;login-0} do. */
final class TagFlags {
    private static final Pattern FLAGGED = Pattern.compile("(?i)(.+?)\\h*[-:=]\\h*([01]|yes|no|true|false)");
    /** An unknown cell is stored, as a positive one is. */
    private static final long MOST_UNKNOWN_CELLS = 10_000_000;

    private TagFlags() {}

    /** Where every cell flags the same names in its tags, and some name both ways, the names that are on. */
    static Optional<List<List<String>>> inTags(List<List<String>> cells, Set<String> known) {
        Set<String> names = null;
        Set<String> spellings = new HashSet<>();
        List<List<String>> on = new ArrayList<>();
        for (List<String> cell : cells) {
            List<Matcher> flags =
                    cell.stream().map(FLAGGED::matcher).filter(Matcher::matches).toList();
            Set<String> own = flags.stream().map(flag -> flag.group(1)).collect(Collectors.toSet());
            if (own.size() < cell.size() || own.size() < 2 || names != null && !names.equals(own)) {
                return Optional.empty();
            }
            names = own;
            spellings.addAll(cell);
            on.add(flags.stream()
                    .filter(flag -> Labels.truth(flag.group(2)) == 1)
                    .map(flag -> flag.group(1))
                    .toList());
        }
        boolean shown = names != null
                && (known.isEmpty()
                        ? spellings.size() > names.size()
                        : names.stream().anyMatch(known::contains));
        return shown ? Optional.of(on) : Optional.empty();
    }

    /**
     * Where most objects spell out their zeros, a key that one lacks or leaves null was not annotated.
     *
     * @param byRow each row's cell, or null
     */
    static ListedLabels withAbsentKeysUnknown(
            ListedLabels listed, List<TagCell> distinct, List<TagCell> byRow, String place, Job job) {
        long spelling = distinct.stream()
                .filter(cell -> isFlags(cell) && cell.tree().valueStream().anyMatch(TagTree::isOff))
                .count();
        if (2 * spelling <= distinct.size()
                || !listed.hierarchy().isFlat()
                || (long) byRow.size() * listed.hierarchy().size() > MOST_UNKNOWN_CELLS) {
            return listed;
        }
        List<Column> labels = new ArrayList<>();
        for (Column positives : listed.positives()) {
            String name = listed.hierarchy().name(labels.size());
            Column.Builder label = new Column.Builder();
            for (int row = 0; row < byRow.size(); row++) {
                boolean absent =
                        isFlags(byRow.get(row)) && !byRow.get(row).tree().hasNonNull(name);
                label.add(row, absent && positives.at(row) == 0 ? Double.NaN : positives.at(row));
            }
            labels.add(label.build());
        }
        if (!labels.stream().allMatch(Column::isBinary)) {
            job.notice(
                    place + ": the objects spell out their zeros, so a key that is absent or null is read as unknown."
                            + " If it means no, write 0 there too, or list only the keys that hold.");
        }
        return new ListedLabels(listed.hierarchy(), labels, listed.unknownRows());
    }

    private static boolean isFlags(TagCell cell) {
        return cell != null && cell.tree() != null && cell.tree().isObject() && TagTree.isFlags(cell.tree());
    }
}
