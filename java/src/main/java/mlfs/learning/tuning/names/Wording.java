package mlfs.learning.tuning.names;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.data.Hierarchy;
import mlfs.data.LabelVocabulary;

/** A label's own words. Each kind earns its trust apart, since a description says much that is beside the point. */
enum Wording {
    NAMES,
    DESCRIPTIONS;

    private static final Pattern NAMESPACE = Pattern.compile("^\\w+://.*[/#](?=.)");
    private static final Pattern CODE = Pattern.compile("(?s).*\\d.*|\\p{ASCII}{0,2}");
    private static final Pattern WORD_BREAK = Pattern.compile("_|(?<=\\p{Ll})(?=\\p{Lu}\\p{Ll})");

    /** Phrases of which each alone would tell of the label. */
    List<String> of(Hierarchy labels, int label) {
        LabelVocabulary.Entry entry = labels.vocabulary().of(labels.name(label));
        if (this == DESCRIPTIONS) {
            return entry.descriptions();
        }
        String tag = WORD_BREAK.matcher(ownPart(labels, label)).replaceAll(" ");
        // Beside a name, a code would only take room.
        return entry.names().isEmpty() || !CODE.matcher(tag).matches()
                ? Stream.concat(entry.names().stream(), Stream.of(tag)).toList()
                : entry.names();
    }

    /** A tag without the path to its parent, or the namespace of an IRI. */
    private static String ownPart(Hierarchy labels, int label) {
        String tag = labels.name(label);
        return IntStream.of(labels.parents(label))
                .mapToObj(labels::name)
                .filter(parent -> tag.length() > parent.length()
                        && tag.startsWith(parent)
                        && !Character.isLetterOrDigit(tag.codePointAt(parent.length())))
                .map(parent -> tag.substring(parent.length()))
                .findFirst()
                .orElseGet(() -> NAMESPACE.matcher(tag).replaceFirst(""));
    }
}
