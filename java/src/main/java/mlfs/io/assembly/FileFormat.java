package mlfs.io.assembly;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.io.ReadOptions;
import mlfs.io.lines.FastTextReader;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;

/** The kinds of data file. */
public enum FileFormat {
    ARFF,
    CSV,
    LIBSVM,
    JSONL,
    FASTTEXT,
    /** One text on each line, without labels. */
    TEXT;

    private static final int LOOK = 1 << 14;
    private static final Pattern LIBSVM_LINE =
            Pattern.compile("\\d++\\s++\\d++\\s++\\d++|(?:[-+\\d, ]*\\s)?(?:qid|\\d++):[^\\s,;]++(?:\\s.*)?");
    private static final Pattern NAMES = Pattern.compile("\"?\\p{L}\\w*+\"?(?:([,;|\t])\"?\\p{L}\\w*+\"?)++");
    private static final Pattern JSON_START = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+\"");

    /**
     * As the options say, else by the extension where that tells, as .txt does not, and else by the first lines.
     *
     * @param textColumn the one column of text that a model reads, or null
     */
    static FileFormat of(TextFile file, Options options, String textColumn, Job job) {
        String start = file.peek(LOOK);
        if (start.indexOf('\0') >= 0) {
            throw new InputException(file.path() + " holds zero bytes, so it is not text in this encoding. If it is"
                            + " UTF-16, give --encoding UTF-16LE or UTF-16BE; otherwise save it as CSV or ARFF.")
                    .about(ReadOptions.ENCODING);
        }
        if (options.has(ReadOptions.INPUT_FORMAT)) {
            return options.get(ReadOptions.INPUT_FORMAT);
        }
        List<String> lines =
                start.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        return switch (TextFile.extension(file.path())) {
            case "arff" -> ARFF;
            case "csv", "tsv", "tab" ->
                isFastText(lines) && FastTextReader.LABEL.matcher(lines.get(0)).find() ? FASTTEXT : CSV;
            case "svm", "libsvm", "svmlight" -> LIBSVM;
            case "jsonl", "ndjson", "json" -> JSONL;
            default -> {
                FileFormat format = JSON_START.matcher(start).lookingAt() ? JSONL : byLines(lines);
                boolean isTable = textColumn == null
                        || options.get(ReadOptions.NO_HEADER) && format == CSV
                        || options.has(ReadOptions.DELIMITER)
                        || options.has(ReadOptions.SKIP_ROWS);
                boolean couldBeText = !isTable
                        && (format == LIBSVM
                                || format == CSV && !startsWithHeader(lines, textColumn)
                                || format == ARFF
                                        && !start.toLowerCase(Locale.ROOT).contains("@relation"));
                if (couldBeText) {
                    Object source = TextFile.isStandardInput(file.path()) ? "Standard input" : file.path();
                    job.notice(source + " has no header with the column " + Wording.quoted(textColumn)
                            + ", so each line is read as one text. " + ReadOptions.INPUT_FORMAT + " names the format.");
                    yield TEXT;
                }
                yield format;
            }
        };
    }

    private static FileFormat byLines(List<String> lines) {
        List<String> uncommented =
                lines.stream().filter(line -> !line.startsWith("#")).toList();
        String first = uncommented.isEmpty() ? "" : uncommented.get(0);
        if (first.startsWith("%") || first.toLowerCase(Locale.ROOT).startsWith("@relation")) {
            return ARFF;
        }
        if (isFastText(lines)) {
            return FASTTEXT;
        }
        // A row of only labels, such as 0,1, could be either; the first line with more decides.
        String telling = uncommented.stream()
                .filter(line -> !line.matches("[\\d,]*"))
                .findFirst()
                .orElse("");
        return LIBSVM_LINE.matcher(telling).matches() ? LIBSVM : CSV;
    }

    /** A table may hold such labels too, but below a header. */
    private static boolean isFastText(List<String> lines) {
        Predicate<String> labelled = FastTextReader.LABEL.asPredicate();
        return 2 * lines.stream().filter(labelled).count() > lines.size()
                && (labelled.test(lines.get(0)) || !lines.get(0).matches(".*([\t;|]|,\\S).*"));
    }

    /** A header that lacks the column is one all the same, and is refused rather than answered. */
    private static boolean startsWithHeader(List<String> lines, String column) {
        Pattern cell = Pattern.compile("(?iu)(^|[,;|\t])\\h*\"?" + Pattern.quote(column) + "\"?\\h*($|[,;|\t])");
        Matcher names = NAMES.matcher(lines.isEmpty() ? "" : lines.get(0));
        return lines.stream().limit(1).anyMatch(cell.asPredicate())
                || lines.size() > 1 && names.matches() && lines.get(1).contains(names.group(1));
    }

    @Override
    public String toString() {
        return Option.spelling(this);
    }
}
