package mlfs.io.vocabulary;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.LabelVocabulary.Entry;
import mlfs.io.source.InputLimit;
import mlfs.io.source.TextFile;
import mlfs.io.table.TableReader;

/** A SKOS vocabulary. */
public final class SkosFile {
    /** Python has the library for RDF. */
    public interface Parser {
        /** Rows of a concept, what is said of it, and the value. A bad file is an {@link InputException}. */
        TableReader facts(Path file, Options options);
    }

    private static final Set<String> EXTENSIONS = Set.of("ttl", "nt", "n3", "nq", "trig", "rdf", "owl");

    private static volatile Parser parser;

    private SkosFile() {}

    /** For as long as the process runs. */
    public static void useParser(Parser given) {
        parser = given;
    }

    public static boolean isOne(Path file) {
        return EXTENSIONS.contains(TextFile.extension(file));
    }

    /** Its concepts, written as the {@code tags} are. A deprecated one is left out unless it is among those. */
    public static Concepts read(Path file, Collection<String> tags, Options options, Job job) {
        TextFile.checkExists(file);
        if (parser == null) {
            throw new InputException(file + " is RDF, which only the mlfs command and the Python"
                    + " package read. Use one of those, or save the tags and their names as CSV.");
        }
        Map<String, Entry> entries = new LinkedHashMap<>();
        Map<String, List<String>> broader = new LinkedHashMap<>();
        Map<String, Map<String, String>> firsts = new HashMap<>();
        for (List<String> fact : VocabularyTable.rows(parser.facts(file, options))) {
            job.checkCancelled();
            String concept = fact.get(0);
            List<String> value = fact.get(2).isEmpty() ? List.of() : List.of(fact.get(2));
            Entry said =
                    switch (fact.get(1)) {
                        case "name", "synonym" -> new Entry(value, List.of(), Map.of());
                        case "description" -> new Entry(List.of(), value, Map.of());
                        default -> Entry.NONE;
                    };
            entries.merge(concept, said, Entry::and);
            InputLimit.LABELS.check(entries.size(), file);
            firsts.computeIfAbsent(fact.get(1), key -> new HashMap<>()).putIfAbsent(concept, fact.get(2));
            if (fact.get(1).equals("broader")) {
                broader.computeIfAbsent(concept, key -> new ArrayList<>()).addAll(value);
            }
        }
        List<UnaryOperator<String>> spellings = new ArrayList<>(List.of(iri -> iri, iri -> "<" + iri + ">"));
        Stream.of("prefixed", "local", "notation", "name")
                .filter(firsts::containsKey)
                .forEach(way -> spellings.add(firsts.get(way)::get));
        Set<String> used = Set.copyOf(tags);
        for (String concept : firsts.getOrDefault("deprecated", Map.of()).keySet()) {
            if (spellings.stream().map(way -> way.apply(concept)).noneMatch(tag -> tag != null && used.contains(tag))) {
                entries.remove(concept);
                broader.remove(concept);
            }
        }
        broader.values().forEach(parents -> parents.retainAll(entries.keySet()));
        return new Concepts(entries, broader, spellings).spelledAs(tags);
    }
}
