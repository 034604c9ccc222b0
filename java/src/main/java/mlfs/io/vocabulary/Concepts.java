package mlfs.io.vocabulary;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import mlfs.data.LabelVocabulary;

/**
 * What a file says of its concepts, by their identifiers there. Rows may write those in another way.
 *
 * @param broader each concept's parents
 * @param spellings the ways to write a concept as a tag, the likeliest first. One gives null for what it cannot write
 */
public record Concepts(
        Map<String, LabelVocabulary.Entry> entries,
        Map<String, List<String>> broader,
        List<UnaryOperator<String>> spellings) {

    /** These concepts under the one spelling that has most of the tags. Two that it writes alike stay as they are. */
    Concepts spelledAs(Collection<String> tags) {
        Set<String> wanted = new HashSet<>(tags);
        UnaryOperator<String> best = spellings.stream()
                .max(Comparator.comparingLong(spelling -> entries.keySet().stream()
                        .map(spelling)
                        .filter(wanted::contains)
                        .distinct()
                        .count()))
                .orElseThrow();
        Map<String, Long> uses = entries.keySet().stream()
                .map(best)
                .filter(tag -> tag != null)
                .collect(Collectors.groupingBy(tag -> tag, Collectors.counting()));
        UnaryOperator<String> tag = id -> uses.getOrDefault(best.apply(id), 0L) == 1 ? best.apply(id) : id;
        Concepts spelled = new Concepts(new LinkedHashMap<>(), new LinkedHashMap<>(), List.of(id -> id));
        entries.forEach((id, entry) -> spelled.entries.put(tag.apply(id), entry));
        broader.forEach((id, parents) ->
                spelled.broader.put(tag.apply(id), parents.stream().map(tag).toList()));
        return spelled;
    }

    public LabelVocabulary vocabulary() {
        return new LabelVocabulary(entries);
    }
}
