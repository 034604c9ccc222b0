package mlfs.data;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What labels are called and what they mean, by tag. */
public record LabelVocabulary(Map<String, Entry> entries) {
    public static final LabelVocabulary NONE = new LabelVocabulary(Map.of());

    /**
     * @param names the preferred one first, and then its synonyms
     * @param vectors the label's own embeddings, by the column of the data that they are like
     */
    public record Entry(List<String> names, List<String> descriptions, Map<String, List<Double>> vectors) {
        public static final Entry NONE = new Entry(List.of(), List.of(), Map.of());

        public Entry {
            names = names.stream().distinct().toList();
            descriptions = descriptions.stream().distinct().toList();
            vectors = vectors.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(vectors));
        }

        /** What both say. This one's name and vectors are preferred. */
        public Entry and(Entry other) {
            Map<String, List<Double>> both = new LinkedHashMap<>(other.vectors);
            both.putAll(vectors);
            return new Entry(
                    Stream.concat(names.stream(), other.names.stream()).toList(),
                    Stream.concat(descriptions.stream(), other.descriptions.stream())
                            .toList(),
                    both);
        }
    }

    public LabelVocabulary {
        entries = Collections.unmodifiableMap(new LinkedHashMap<>(entries));
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public Entry of(String tag) {
        return entries.getOrDefault(tag, Entry.NONE);
    }

    /** A tag's preferred name, or else the tag itself. */
    public String name(String tag) {
        List<String> names = of(tag).names();
        return names.isEmpty() ? tag : names.get(0);
    }

    /** What both say, with this one preferred. */
    public LabelVocabulary and(LabelVocabulary other) {
        Map<String, Entry> both = new LinkedHashMap<>(entries);
        other.entries.forEach((tag, entry) -> both.merge(tag, entry, Entry::and));
        return new LabelVocabulary(both);
    }

    /** Only the entries of these tags, in their order. */
    public LabelVocabulary keeping(Collection<String> tags) {
        Map<String, Entry> kept = new LinkedHashMap<>();
        tags.stream().filter(entries::containsKey).forEach(tag -> kept.put(tag, entries.get(tag)));
        return new LabelVocabulary(kept);
    }

    /** With every name and description changed. */
    public LabelVocabulary withTexts(UnaryOperator<String> change) {
        Map<String, Entry> changed = new LinkedHashMap<>(entries);
        changed.replaceAll((tag, entry) -> new Entry(
                entry.names.stream().map(change).toList(),
                entry.descriptions.stream().map(change).toList(),
                entry.vectors));
        return new LabelVocabulary(changed);
    }
}
