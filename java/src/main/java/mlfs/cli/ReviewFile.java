package mlfs.cli;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import mlfs.common.Options;
import mlfs.evaluation.review.ReviewTable;
import mlfs.io.FileKind;
import mlfs.io.WholeFile;

/** A file for rows that a person is to look at. */
record ReviewFile(Path path, FileKind kind) {
    /** Fails now if the file could not be written. An earlier one of its kind has the header {@code mark}. */
    static ReviewFile checked(String name, String what, String mark, List<Path> inputs, Options options) {
        FileKind kind = FileKind.marked(what, isJson(name) ? '"' + mark + "\":" : "," + mark + "\n");
        return new ReviewFile(Destination.checked(name, kind, inputs, options), kind);
    }

    static boolean isJson(String name) {
        return name.matches("(?i).*\\.(jsonl|ndjson|json)");
    }

    void write(ReviewTable table) {
        WholeFile.write(
                path, kind, out -> out.write(table.text(isJson(path.toString())).getBytes(StandardCharsets.UTF_8)));
    }
}
