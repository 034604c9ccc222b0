package mlfs.io.assembly;

import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.io.arff.ArffReader;
import mlfs.io.csv.CsvReader;
import mlfs.io.source.TextFile;
import mlfs.io.table.TableReader;

/** The kinds of data file. */
public enum FileFormat {
    ARFF,
    CSV,
    LIBSVM;

    private static final int LOOK = 1 << 14;
    private static final Pattern LIBSVM_LINE =
            Pattern.compile("\\d++\\s++\\d++\\s++\\d++|(?:[-+\\d, ]*\\s)?(?:qid|\\d++):[^\\s,;]++(?:\\s.*)?");

    /** By the extension where that tells, as .txt does not, and else by the first lines. */
    public static FileFormat of(TextFile file) {
        String extension =
                TextFile.plainName(file.path()).toLowerCase(Locale.ROOT).replaceFirst(".*\\.", "");
        String start = file.peek(LOOK);
        if (start.indexOf('\0') >= 0) {
            throw new InputException(file.path() + " holds zero bytes, so it is not text in this encoding. If it is"
                    + " UTF-16, give --encoding UTF-16LE or UTF-16BE; otherwise save it as CSV or ARFF.");
        }
        return switch (extension) {
            case "arff" -> ARFF;
            case "csv", "tsv", "tab" -> CSV;
            case "svm", "libsvm", "svmlight" -> LIBSVM;
            default -> byContent(start);
        };
    }

    private static FileFormat byContent(String start) {
        String first = start.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .findFirst()
                .orElse("");
        if (first.startsWith("%") || first.toLowerCase(Locale.ROOT).startsWith("@relation")) {
            return ARFF;
        }
        // A row of only labels, such as 0,1, could be either; the first line with more decides.
        String telling = start.lines()
                .map(String::strip)
                .filter(line -> !line.startsWith("#") && !line.matches("[\\d,]*"))
                .findFirst()
                .orElse("");
        return LIBSVM_LINE.matcher(telling).matches() ? LIBSVM : CSV;
    }

    /** Says what to do with a file whose name shows that it cannot be read as data. */
    public static void refuseOthers(Path file) {
        String fix =
                switch (TextFile.plainName(file).toLowerCase(Locale.ROOT).replaceFirst(".*\\.|.*", "")) {
                    case "nt", "ttl", "n3", "nq", "trig", "rdf", "owl" ->
                        "is an RDF graph. Make a dataset of it first, with: mlfs convert GRAPH OUT.arff";
                    case "xml" -> "is XML. Name the data file; a MULAN list of labels goes with --labels.";
                    case "xls", "xlsx", "ods", "parquet", "json", "jsonl" ->
                        "is in a format that is not read. Save it as CSV.";
                    case "zip", "rar", "7z", "xz", "zst", "tar", "tgz" ->
                        "is an archive. Unpack it; only .gz and .bz2 are read.";
                    default -> null;
                };
        if (fix != null) {
            throw new InputException(file + " " + fix);
        }
    }

    public TableReader open(TextFile file, Job job) {
        return this == ARFF ? new ArffReader(file, job) : new CsvReader(file, job);
    }
}
