package mlfs.io.vocabulary;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.InputColumn;
import mlfs.data.LabelVocabulary.Entry;
import mlfs.io.blocks.VectorBlock;
import mlfs.io.labels.ListLiteral;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Padding;
import mlfs.io.source.Wording;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableReader;
import mlfs.io.table.Wanted;

/** A table whose first column is the tag. Each other column's heading says what it holds. A tag may have many rows. */
public final class VocabularyTable {
    private static final Pattern TAG =
            Pattern.compile("(?i).*(tag|label|id|code|uri|iri|name|class|category|intent|subject|concept|key).*");

    private static final Pattern DESCRIPTION = Pattern.compile("(?i).*(desc|definition|note|comment|example).*");
    private static final Pattern SYNONYMS = Pattern.compile("(?i).*(synonym|alias|\\balt|keyword).*");
    private static final Pattern PARENT = Pattern.compile("(?i).*(parent|broader).*");
    private static final Pattern IRI = Pattern.compile("<?\\w+://.*");

    private final Object source;
    private final Map<String, InputColumn> vectors = new HashMap<>();
    private final List<String> headings;

    private VocabularyTable(Object source, List<String> headings, Collection<InputColumn> vectors) {
        this.source = source;
        this.headings = headings;
        vectors.forEach(column -> this.vectors.put(column.name(), column));
    }

    /**
     * Its concepts, written as the {@code tags} are.
     *
     * @param headed false if the reader gives the first line as a row, which may be a header or not
     * @param vectors the data's columns of vectors
     */
    public static Concepts read(
            TableReader reader, boolean headed, Collection<String> tags, Collection<InputColumn> vectors, Job job) {
        Object source = reader.header().file();
        List<List<String>> rows = rows(reader);
        List<String> headings = reader.header().names();
        if (!headed
                && !rows.isEmpty()
                && !tags.contains(rows.get(0).get(0))
                && !IRI.matcher(rows.get(0).get(0)).matches()) {
            headings = rows.remove(0);
            if (headings.stream().noneMatch(TAG.asPredicate().or(DESCRIPTION.asPredicate()))) {
                job.notice(source + " starts with " + Wording.names(headings) + ", which is taken for its header. If"
                        + " that is a label, put a line of column names above it.");
            }
        }
        VocabularyTable table = new VocabularyTable(source, headings, vectors);
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (List<String> row : rows) {
            job.checkCancelled();
            if (row.get(0).isEmpty()) {
                throw new InputException(source + " has a row without a tag: " + Wording.names(row) + ". The tags must"
                        + " stand in its first column.");
            }
            entries.merge(row.get(0), table.entry(row), Entry::and);
            InputLimit.LABELS.check(entries.size(), source);
        }
        return new Concepts(entries, Map.of(), List.of(tag -> tag, tag -> tag.replaceFirst("^<(.*)>$", "$1")))
                .spelledAs(tags);
    }

    /** All cells as text, by row. */
    static List<List<String>> rows(TableReader reader) {
        int width = reader.header().fields().size();
        Wanted all = new Wanted();
        all.asText().set(0, width);
        RawTable table = reader.read(all, ChunkSize.ALL);
        List<List<String>> rows = new ArrayList<>();
        for (int row = 0; row < table.rowCount(); row++) {
            int at = row;
            rows.add(IntStream.range(0, width)
                    .mapToObj(column -> Padding.stripped(table.cell(column, at)))
                    .toList());
        }
        return rows;
    }

    private Entry entry(List<String> row) {
        List<String> names = new ArrayList<>();
        List<String> synonyms = new ArrayList<>();
        List<String> descriptions = new ArrayList<>();
        Map<String, List<Double>> own = new LinkedHashMap<>();
        for (int column = 1; column < row.size(); column++) {
            String heading = headings.get(column);
            String cell = row.get(column);
            if (cell.isEmpty() || PARENT.matcher(heading).matches()) {
                continue;
            }
            if (vectors.containsKey(heading)) {
                own.put(heading, vector(row.get(0), cell, vectors.get(heading)));
            } else if (DESCRIPTION.matcher(heading).matches()) {
                descriptions.add(cell);
            } else if (SYNONYMS.matcher(heading).matches()) {
                synonyms.addAll(items(cell, "[;|,\\v]"));
            } else if (cell.codePoints().anyMatch(Character::isLetter) && !isVector(cell)) {
                // A name may well hold a comma.
                names.addAll(items(cell, "[;|\\v]"));
            }
        }
        if (names.isEmpty() && !synonyms.isEmpty()) {
            names.add(row.get(0));
        }
        names.addAll(synonyms);
        return new Entry(names, descriptions, own);
    }

    private static boolean isVector(String cell) {
        return cell.startsWith("[") && cell.chars().noneMatch(sign -> sign != 'e' && Character.isLetter(sign));
    }

    private static List<String> items(String cell, String separators) {
        Stream<String> items = cell.startsWith("[")
                ? ListLiteral.parse(cell)
                        .map(list -> list.valueStream().map(JsonNode::asText))
                        .orElse(Stream.of(cell))
                : Stream.of(cell.split(separators));
        return items.map(Padding::stripped).filter(item -> !item.isEmpty()).toList();
    }

    private List<Double> vector(String tag, String cell, InputColumn column) {
        return DoubleStream.of(VectorBlock.numbers(cell, column)
                        .filter(numbers -> numbers.length == column.width()
                                && DoubleStream.of(numbers).allMatch(Double::isFinite))
                        .orElseThrow(() -> new InputException(source + ": the " + Wording.quoted(column.name()) + " of "
                                + Wording.quoted(tag) + " is no vector of " + Wording.count(column.width(), "number")
                                + ", as those of the rows are. Make both with the same encoder.")))
                .boxed()
                .toList();
    }
}
