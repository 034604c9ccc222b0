package mlfs.explorer.result;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlfs.common.Options;

/** The jar's command for a run, quoted for this system's shell. */
final class CommandLine {
    private static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");

    private CommandLine() {}

    static String of(List<Path> files, Options options) {
        return of("evaluate", files, options);
    }

    static String of(String command, List<Path> files, Options options) {
        return "java -jar mlfs-weka-cli.jar " + command + " "
                + Stream.concat(files.stream().map(Path::toString), options.arguments().stream())
                        .map(word -> WINDOWS ? quotedForWindows(word) : quotedForPosix(word))
                        .collect(Collectors.joining(" "));
    }

    static String quotedForPosix(String word) {
        return word.matches("[\\w%+,./:@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** Backslashes count only before a quote, and are doubled there. */
    static String quotedForWindows(String word) {
        if (word.matches("[\\w%+./:\\\\-]+")) {
            return word;
        }
        return '"' + word.replaceAll("(\\\\*)\"", "$1$1\\\\\"").replaceFirst("(\\\\+)\\z", "$1$1") + '"';
    }
}
