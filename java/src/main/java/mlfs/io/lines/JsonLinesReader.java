package mlfs.io.lines;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import mlfs.common.InputException;
import mlfs.data.Alignment;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Padding;
import mlfs.io.source.RowOrigins;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;
import mlfs.io.table.CellCollector;
import mlfs.io.table.DecimalMark;
import mlfs.io.table.Expected;
import mlfs.io.table.Field;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;
import mlfs.io.table.TableReader;
import mlfs.io.table.Wanted;

/**
 * Reads JSON objects, one after the other or in one array, as rows. Their keys are the columns, so the first chunk is
 * read before the header is known. Unless rows are streamed, that is the whole file.
 */
public final class JsonLinesReader implements TableReader {
    /** Python writes a missing number as NaN, which strict JSON does not allow. */
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** The cells under one key. */
    private static final class Key {
        private final CellCollector cells;
        private boolean strings;
        private boolean others;

        Key(CellCollector cells) {
            this.cells = cells;
        }
    }

    private final Path file;
    private final JsonParser parser;
    private final TableHeader header;
    private final DecimalMark decimalMark = new DecimalMark(false);
    private Map<String, Key> keys;
    private RowOrigins places;
    private long cellsGiven;
    private long cellsAbsent;
    private long rowsBefore;
    private long line;
    private boolean ended;
    private boolean hasNestedCell;
    /** The columns that the model reads, and that no object has had so far. */
    private final Set<String> unseen;

    public JsonLinesReader(TextFile text, Expected expected) {
        file = text.path();
        unseen = new LinkedHashSet<>(expected.columns());
        try {
            parser = MAPPER.createParser(text).disable(JsonParser.Feature.AUTO_CLOSE_SOURCE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        readChunk(expected.everyRow() ? ChunkSize.STREAMED : ChunkSize.ALL, key -> true);
        if (places.rowCount() == 0) {
            throw new InputException(file + " is empty. It needs a JSON object for each row.");
        }
        List<Field> fields = new ArrayList<>();
        keys.forEach((name, key) ->
                fields.add(new Field(name, key.strings && !key.others ? Field.Type.WORDS : Field.Type.UNTYPED)));
        // A converted file has a key for each word, and none for the text.
        unseen.removeIf(name -> ended
                || keys.keySet().stream().anyMatch(key -> key.startsWith(name + ":") || key.startsWith(name + "[")));
        unseen.forEach(name -> fields.add(new Field(name, Field.Type.UNTYPED)));
        header = new TableHeader(file, "", fields).withDoubt(doubt());
    }

    /** A whole table in one object, as pandas saves it by default, is read as a single row. */
    private String doubt() {
        boolean nested = keys.values().stream().noneMatch(key -> key.strings) || keys.containsKey("data");
        return places.rowCount() == 1 && ended && nested && hasNestedCell
                ? file + " is one JSON object, and is read as one row. Give each row an object of its own, as pandas"
                        + " does with to_json(orient=\"records\")."
                : "";
    }

    @Override
    public TableHeader header() {
        return header;
    }

    @Override
    public RawTable read(Wanted wanted, ChunkSize chunk) {
        BitSet all = wanted.all();
        if (keys == null) {
            readChunk(chunk, key -> header.exactly(key) != TableHeader.ABSENT && all.get(header.exactly(key)));
        }
        if (ended && !unseen.isEmpty()) {
            throw Alignment.absentFeatures(file.toString(), List.copyOf(unseen), List.of());
        }
        int rowCount = places.rowCount();
        InputLimit.ABSENT_KEYS.check((long) rowCount * all.cardinality() - cellsGiven, file);
        RawTable table = RawTable.empty(header.fields(), rowCount, places, decimalMark);
        all.stream().forEach(index -> {
            CellCollector cells = upTo(rowCount, header.fields().get(index).name()).cells;
            (wanted.asText().get(index) ? cells.keepText() : cells).finish(table, index);
        });
        rowsBefore += rowCount;
        keys = null;
        return table;
    }

    /** A key's cells, with nulls for the rows before this one that lack it. */
    private Key upTo(int row, String name) {
        Key key = keys.get(name);
        if (key == null) {
            InputLimit.COLUMNS.check(keys.size() + 1L, file);
            key = new Key(new CellCollector(decimalMark, places));
            keys.put(name, key);
        }
        while (key.cells.rowCount() < row) {
            key.cells.add(null);
            InputLimit.ABSENT_KEYS.check(++cellsAbsent, file);
        }
        return key;
    }

    private void readChunk(ChunkSize chunk, Predicate<String> kept) {
        keys = new LinkedHashMap<>();
        places = new RowOrigins(file, rowsBefore);
        cellsGiven = 0;
        cellsAbsent = 0;
        try {
            for (long characters = 0; chunk.hasRoom(places.rowCount(), characters) && startsObject(); ) {
                characters += readObject(places.add(line), kept);
            }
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
        unseen.removeIf(keys::containsKey);
    }

    private boolean startsObject() throws IOException {
        JsonToken token = parser.nextToken();
        if (token == JsonToken.START_ARRAY && line == 0 || token == JsonToken.END_ARRAY) {
            token = parser.nextToken();
        }
        line = Math.max(1, parser.currentTokenLocation().getLineNr());
        ended = token == null;
        if (!ended && token != JsonToken.START_OBJECT) {
            throw error("found " + Wording.quoted(parser.getText()) + " in place of an object.", null);
        }
        return !ended;
    }

    /** Returns the number of characters that it kept. */
    private long readObject(int row, Predicate<String> kept) throws IOException {
        long characters = 0;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (!kept.test(name)) {
                parser.skipChildren();
                continue;
            }
            Key key = upTo(row, Padding.wellFormed(name));
            if (key.cells.rowCount() > row) {
                throw error("the key " + Wording.quoted(name) + " is given twice.", null);
            }
            String cell = cell(token);
            if (token == JsonToken.VALUE_STRING) {
                key.strings = true;
                key.cells.keepText();
            } else {
                key.others |= cell != null;
            }
            key.cells.add(cell);
            cellsGiven++;
            characters += cell == null ? 1 : cell.length() + 1;
        }
        return characters;
    }

    /** A list or an object in a cell stays JSON, which the grammars of tags and of lists read. */
    private String cell(JsonToken token) throws IOException {
        if (token.isStructStart()) {
            hasNestedCell = true;
            return Padding.wellFormed(parser.readValueAsTree().toString());
        }
        if (token == JsonToken.VALUE_NUMBER_FLOAT && parser.isNaN()) {
            // The number's block refuses infinity, with its place.
            return Double.isNaN(parser.getDoubleValue()) ? null : parser.getText();
        }
        return token == JsonToken.VALUE_NULL ? null : Padding.wellFormed(Padding.stripped(parser.getText()));
    }

    private InputException error(String fault, Exception cause) {
        return new InputException(
                file + ", line " + line + ": " + fault + " A row is written as {\"text\": \"...\", \"tags\": [\"a\"]}.",
                cause);
    }
}
