package mlfs.io.lines;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlfs.common.Job;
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
    /** A word of labels. Files that were made of a table keep its quotes and separators around them. */
    public static final Pattern LABEL = Pattern.compile("(?<![^\\s\\h])\"?__label__\\S*");

    private static final String TAG_COLUMN = "__label__";

    private final Lines lines;
    private final Job job;
    private final boolean everyRow;
    private final TableHeader header;

    public FastTextReader(TextFile file, String textColumn, boolean everyRow, Job job) {
        this.everyRow = everyRow;
        this.job = job;
        lines = Lines.ofText(file);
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
            if (everyRow || !line.isBlank()) {
                ArrayNode tags = JsonNodeFactory.instance.arrayNode();
                String text = LABEL.matcher(line).replaceAll(word -> Matcher.quoteReplacement(add(word.group(), tags)));
                return new String[] {Padding.stripped(text), tags.toString()};
            }
        }
        return null;
    }

    /** Adds the labels of a word, and returns any text that it holds too. */
    private String add(String word, ArrayNode tags) {
        String text = "";
        for (String label : word.split(TAG_COLUMN)) {
            int comma = label.indexOf(',');
            if (comma >= 0 && TextFile.extension(header.file()).equals("csv")) {
                text = label.substring(comma + 1);
                label = label.substring(0, comma);
            }
            String name = label.replaceFirst("[\",;|]+$", "");
            if (name.contains(",")) {
                job.notice(header.file() + " has a comma within a label, and it is read as part of the name. If it"
                        + " ends the label, put a space after it.");
            }
            if (!name.isEmpty()) {
                tags.add(name);
            }
        }
        return text;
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
