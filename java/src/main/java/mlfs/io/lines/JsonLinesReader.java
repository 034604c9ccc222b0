package mlfs.io.lines;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Padding;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;
import mlfs.io.table.DecimalMark;
import mlfs.io.table.Field;
import mlfs.io.table.RowwiseReader;
import mlfs.io.table.TableHeader;

/** Reads JSON objects, one after the other or in one array, as rows. Their keys are the columns. */
public final class JsonLinesReader extends RowwiseReader {
    /** Python writes a missing number as NaN, which strict JSON does not allow. */
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** Rows are streamed, so the columns are the keys in this many characters. */
    private static final int LOOK = 1 << 20;

    private final Path file;
    private final Job job;
    private final JsonParser parser;
    private final TableHeader header;
    private final DecimalMark decimalMark = new DecimalMark(false);
    private Map<String, String> first;
    private int objectsAhead;
    private long line;

    public JsonLinesReader(TextFile text, Job job) {
        this.file = text.path();
        this.job = job;
        Set<String> keys = firstKeys(text.peek(LOOK));
        parser = parser(text);
        first = nextObject();
        if (first == null) {
            throw new InputException(file + " is empty. It needs a JSON object for each row.");
        }
        keys.addAll(first.keySet());
        header = new TableHeader(
                        file,
                        "",
                        keys.stream()
                                .map(key -> new Field(key, Field.Type.UNTYPED))
                                .toList())
                .withDoubt(doubt());
    }

    /** A whole table in one object, as pandas saves it by default, is read as a single row. */
    private String doubt() {
        List<String> cells = first.values().stream().filter(Objects::nonNull).toList();
        boolean nested = cells.stream().allMatch(cell -> cell.startsWith("[") || cell.startsWith("{"))
                || first.containsKey("data");
        return objectsAhead == 1 && nested
                ? file + " is one JSON object, and is read as one row. Give each row an object of its own, as pandas"
                        + " does with to_json(orient=\"records\")."
                : "";
    }

    private static JsonParser parser(Reader text) {
        try {
            return MAPPER.createParser(text).disable(JsonParser.Feature.AUTO_CLOSE_SOURCE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Set<String> firstKeys(String start) {
        Set<String> keys = new LinkedHashSet<>();
        try (JsonParser ahead = parser(new StringReader(start))) {
            for (JsonToken token = ahead.nextToken(); token != null; token = ahead.nextToken()) {
                objectsAhead += token.isStructStart() ? 1 : 0;
                if (token == JsonToken.FIELD_NAME) {
                    keys.add(ahead.currentName());
                    ahead.nextToken();
                    ahead.skipChildren();
                }
            }
        } catch (IOException cutOrBroken) {
            // The keys before the fault are all the evidence there is. Reading reports a real fault.
            return keys;
        }
        return keys;
    }

    @Override
    public TableHeader header() {
        return header;
    }

    @Override
    protected String[] nextRow() {
        Map<String, String> object = first == null ? nextObject() : first;
        first = null;
        if (object == null) {
            return null;
        }
        String[] cells = new String[header.fields().size()];
        object.forEach((key, cell) -> {
            if (header.exactly(key) == TableHeader.ABSENT) {
                job.notice(file + " has keys that its first rows lack, and these are left out. To use one, give it"
                        + " in the first row too; null will do.");
            } else {
                cells[header.exactly(key)] = cell;
            }
        });
        return cells;
    }

    /** A list or an object in a cell stays JSON, which the grammar of tags reads. */
    private Map<String, String> nextObject() {
        try {
            JsonToken token = parser.nextToken();
            if (token == JsonToken.START_ARRAY && line == 0 || token == JsonToken.END_ARRAY) {
                token = parser.nextToken();
            }
            line = Math.max(1, parser.currentTokenLocation().getLineNr());
            if (token == null) {
                return null;
            }
            if (token != JsonToken.START_OBJECT) {
                throw error("found " + Wording.quoted(parser.getText()) + " in place of an object.", null);
            }
            Map<String, String> cells = new LinkedHashMap<>();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                if (cells.containsKey(key)) {
                    throw error("the key " + Wording.quoted(key) + " is given twice.", null);
                }
                InputLimit.COLUMNS.check(cells.size() + 1L, file);
                cells.put(key, cell(parser.nextToken()));
            }
            return cells;
        } catch (JsonProcessingException e) {
            line = parser.getParsingContext().inRoot()
                    ? parser.currentLocation().getLineNr()
                    : Math.max(line, 1);
            throw error(
                    "broken JSON at character " + parser.currentLocation().getColumnNr() + " of line "
                            + parser.currentLocation().getLineNr() + ".",
                    e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String cell(JsonToken token) throws IOException {
        if (token.isStructStart()) {
            return parser.readValueAsTree().toString();
        }
        boolean isNull = token == JsonToken.VALUE_NULL || token.isNumeric() && parser.isNaN();
        return isNull ? null : Padding.stripped(parser.getText());
    }

    private InputException error(String fault, Exception cause) {
        return new InputException(
                file + ", line " + line + ": " + fault + " A row is written as {\"text\": \"...\", \"tags\": [\"a\"]}.",
                cause);
    }

    @Override
    protected long line() {
        return line;
    }

    @Override
    protected DecimalMark decimalMark() {
        return decimalMark;
    }
}
