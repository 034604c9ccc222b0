package mlfs.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.io.ReadOptions;

/** One of the jar's commands. */
interface Command {
    /** The files that follow a command's name. */
    record Operand(String label, String help, boolean several) {}

    /** What most people must say of their data. */
    List<Option<?>> NAMING = List.of(ReadOptions.LABELS, ReadOptions.LABEL_LIST, ReadOptions.TEXT);

    String name();

    String summary();

    default Operand operand() {
        return new Operand("DATA", "Data files. Several with the same columns are read as one.", true);
    }

    /** Its options, beside those that every command has. */
    List<Option<?>> options();

    /** The few of its options that most people need, which help shows first. */
    default List<Option<?>> usual() {
        return List.of();
    }

    void run(List<Path> files, Options options, Job job, Output output);

    @SafeVarargs
    static List<Option<?>> join(List<? extends Option<?>>... groups) {
        List<Option<?>> all = new ArrayList<>();
        for (List<? extends Option<?>> group : groups) {
            all.addAll(group);
        }
        return all;
    }
}
