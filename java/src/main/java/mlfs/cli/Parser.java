package mlfs.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.common.Version;
import mlfs.evaluation.EvaluateOptions;
import mlfs.io.ReadOptions;
import mlfs.options.LearnOptions;
import mlfs.options.SelectOptions;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Reads a command line. Its flags and help are generated from the option tables. */
final class Parser {
    private static final int HELP_WIDTH = 100;
    private static final Option<Boolean> QUIET = Option.flag("quiet", "Show no progress and no notices.");
    private static final Option<Boolean> DEBUG = Option.flag("debug", "Show the stack trace of an error.");
    private static final List<Option<?>> COMMON = List.of(Options.SEED, Job.THREADS, Output.FORMAT, QUIET, DEBUG);
    private static final List<Command> COMMANDS = List.of(
            new InfoCommand(),
            new SelectCommand(),
            new EvaluateCommand(),
            new TrainCommand(),
            new DecideCommand(),
            new PredictCommand());
    private static final List<String> PYTHON_COMMANDS = List.of("compare", "run", "report", "convert");

    record Call(Command command, List<Path> files, Options options) {}

    private Parser() {}

    /** The call, or nothing if help or the version was asked for, which this prints. */
    static Optional<Call> parse(String program, String[] args, PrintWriter out) {
        List<String> names = COMMANDS.stream().map(Command::name).toList();
        String first = args.length == 0 ? "" : args[0];
        if (names.contains(first)) {
            return parse(program, COMMANDS.get(names.indexOf(first)), Arrays.copyOfRange(args, 1, args.length), out);
        }
        switch (first) {
            case "-h", "--help", "help" -> {
                out.println("Usage: " + program + " COMMAND DATA [options]\n");
                COMMANDS.forEach(command -> out.printf("  %-9s %s%n", command.name(), command.summary()));
                out.println("\nCOMMAND --help lists its options. The Python package's mlfs adds "
                        + String.join(", ", PYTHON_COMMANDS) + ".");
            }
            case "-V", "--version" -> out.println("mlfs-weka " + Version.library() + " (Weka " + Version.weka() + ")");
            default ->
                throw new InputException(
                        PYTHON_COMMANDS.contains(first)
                                ? first + " is a command of the Python package. Install that, and run: mlfs " + first
                                : (first.isEmpty() ? "No command is given." : "There is no command '" + first + "'.")
                                        + Spelling.suggestion(first, names) + " Start with one of "
                                        + String.join(", ", names) + ", or --help.");
        }
        return Optional.empty();
    }

    private static Optional<Call> parse(String program, Command command, String[] args, PrintWriter out) {
        List<Option<?>> known = Command.join(command.options(), COMMON);
        CommandLine line =
                new CommandLine(specify(program + " " + command.name(), command, known)).setExpandAtFiles(false);
        String seeHelp = " See " + program + " " + command.name() + " --help.";
        ParseResult parsed;
        try {
            parsed = line.parseArgs(args);
        } catch (CommandLine.UnmatchedArgumentException e) {
            String typed = e.getUnmatched().get(0);
            throw new InputException(
                    command.name() + (typed.startsWith("-") ? " has no option " : " cannot use the extra argument ")
                            + typed + "."
                            + Spelling.suggestion(
                                    typed, known.stream().map(Option::toString).toList()) + seeHelp,
                    e);
        } catch (ParameterException e) {
            throw new InputException(e.getMessage() + "." + seeHelp, e);
        }
        if (parsed.isUsageHelpRequested()) {
            line.usage(out, CommandLine.Help.Ansi.OFF);
            return Optional.empty();
        }
        Options options = Options.DEFAULTS;
        for (Option<?> option : known) {
            if (parsed.hasMatchedOption(option.toString())) {
                options = options.withTexts(
                        option,
                        option.isFlag()
                                ? List.of("true")
                                : parsed.matchedOption(option.toString()).stringValues());
            }
        }
        List<Path> files = parsed.matchedPositionalValue(0, List.of());
        return Optional.of(new Call(command, files, options));
    }

    private record Group(String heading, List<Option<?>> options) {}

    /** An option is shown in the first group that has it. */
    private static List<Group> groups(Command command) {
        List<Group> tables = List.of(
                new Group("Learning", LearnOptions.ALL),
                new Group("Selecting features", SelectOptions.ALL),
                new Group("Measuring", EvaluateOptions.ALL),
                new Group("Reading the data", ReadOptions.ALL));
        List<Option<?>> own = new ArrayList<>(command.options());
        tables.forEach(table -> own.removeAll(table.options()));
        List<Group> groups = new ArrayList<>(
                List.of(new Group("Most used", command.usual()), new Group("Options of " + command.name(), own)));
        groups.addAll(tables);
        groups.add(new Group("Every command", COMMON));
        return groups;
    }

    private static OptionSpec specify(Option<?> option) {
        OptionSpec.Builder flag = OptionSpec.builder(option.toString());
        String help = option.help();
        if (option.isFlag()) {
            flag.arity("0").type(boolean.class);
        } else {
            flag.arity("1").type(List.class).auxiliaryTypes(String.class).paramLabel(option.valueLabel());
            help += option.fallback() == null || help.contains("Default:")
                    ? ""
                    : " Default: " + option.fallback() + ".";
        }
        return flag.description(help.replace("%", "%%")).build();
    }

    private static CommandSpec specify(String name, Command command, List<Option<?>> options) {
        CommandSpec spec = CommandSpec.create().name(name);
        spec.usageMessage()
                .description(command.summary())
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(HELP_WIDTH)
                .longOptionsMaxWidth(24);
        spec.parser().separator("=");
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel(command.operand().label())
                .index(command.operand().several() ? "0..*" : "0")
                .arity(command.operand().several() ? "1..*" : "1")
                .required(true)
                .type(List.class)
                .auxiliaryTypes(Path.class)
                .description(command.operand().help())
                .build());
        Set<Option<?>> left = new LinkedHashSet<>(options);
        int order = 0;
        for (Group group : groups(command)) {
            List<Option<?>> own = group.options().stream().filter(left::remove).toList();
            ArgGroupSpec.Builder shown =
                    ArgGroupSpec.builder().validate(false).order(order++).heading("%n" + group.heading() + ":%n");
            own.forEach(option -> shown.addArg(specify(option)));
            if (!own.isEmpty()) {
                spec.addArgGroup(shown.build());
            }
        }
        return spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
    }
}
