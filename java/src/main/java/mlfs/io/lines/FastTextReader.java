package mlfs.io.lines;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import java.util.regex.Pattern;
import mlfs.common.Options;
import mlfs.io.ReadOptions;
import mlfs.io.source.Lines;
import mlfs.io.source.Padding;
import mlfs.io.source.TextFile;
import mlfs.io.table.DecimalMark;
import mlfs.io.table.Field;
import mlfs.io.table.RowwiseReader;
import mlfs.io.table.TableHeader;

/** Reads fastText's lines, in which each word that starts with {@code __label__} is a label and the rest is text. */
public final class FastTextReader extends RowwiseReader {
    public static final Pattern LABEL = Pattern.compile("(?<![^\\s\\h])__label__([^\\s\\h]*)");

    private static final String TAG_COLUMN = "__label__";

    private final Lines lines;
    private final TableHeader header;

    public FastTextReader(TextFile file, String textColumn) {
        lines = new Lines(file);
        header = new TableHeader(
                file.path(),
                "",
                List.of(new Field(textColumn, Field.Type.UNTYPED), new Field(TAG_COLUMN, Field.Type.UNTYPED)));
    }

    @Override
    public TableHeader header() {
        return header;
    }

    @Override
    public Options implied() {
        return Options.DEFAULTS
                .with(ReadOptions.TEXT, header.fields().get(0).name())
                .with(ReadOptions.LABEL_LIST, TAG_COLUMN);
    }

    @Override
    protected String[] nextRow() {
        while (lines.advance()) {
            String line = lines.text();
            if (!line.isBlank()) {
                ArrayNode tags = JsonNodeFactory.instance.arrayNode();
                String text = LABEL.matcher(line).replaceAll(label -> {
                    // Files that were made of a table often keep its comma after the label.
                    tags.add(label.group(1).replaceFirst(",$", ""));
                    return "";
                });
                return new String[] {Padding.stripped(text), tags.toString()};
            }
        }
        return null;
    }

    @Override
    protected long line() {
        return lines.number();
    }

    @Override
    protected DecimalMark decimalMark() {
        return new DecimalMark(false);
    }
}
