package mlfs.io.labels;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.data.Hierarchy;
import mlfs.io.ReadOptions;
import mlfs.io.source.InputLimit;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;
import mlfs.io.table.Field;
import mlfs.io.table.TableHeader;
import mlfs.io.vocabulary.Concepts;
import mlfs.io.vocabulary.SkosFile;
import weka.core.Instances;

/** Finds which columns are labels: by {@code --labels}, else the XML beside the data, else MEKA's relation name. */
public final class LabelDeclaration {
    private static final Pattern MEKA_COUNT = Pattern.compile("(?:^|[\\s:])-[Cc]\\s*([+-]?\\d+)(?![\\w.])");

    private LabelDeclaration() {}

    /** The file that {@code --labels} names, if it names one: MULAN's XML, SKOS, or a hierarchy as text. */
    public static Optional<Path> namedFile(Options options) {
        List<String> given = options.all(ReadOptions.LABELS);
        if (given.size() != 1) {
            return Optional.empty();
        }
        // A column may be called like a file, but hardly with such an ending.
        String name = given.get(0);
        boolean plainly = name.matches("(?is).*\\.(xml|txt|tsv|csv|ttl|nt|rdf)(\\.gz|\\.bz2)?");
        try {
            return Optional.of(Path.of(name))
                    .filter(file -> plainly || ReadOptions.listsLabels(options) && Files.isRegularFile(file));
        } catch (InvalidPathException e) {
            if (plainly) {
                throw new InputException("--labels: " + e.getMessage() + ". Name a file.", e).about(ReadOptions.LABELS);
            }
            return Optional.empty();
        }
    }

    /** Empty for SKOS too, since only the rows tell how they write its concepts: see {@link #ofSkos}. */
    public static Optional<Hierarchy> inNamedFile(Options options, Job job) {
        return namedFile(options)
                .filter(file -> !SkosFile.isOne(file))
                .map(file -> read(file, List.of(), options, job));
    }

    /** The concepts of the named file if it is SKOS, with their names, written as the {@code tags} are. */
    public static Optional<Hierarchy> ofSkos(List<String> tags, Options options, Job job) {
        return namedFile(options).filter(SkosFile::isOne).map(file -> read(file, tags, options, job));
    }

    private static Hierarchy read(Path file, List<String> tags, Options options, Job job) {
        if (SkosFile.isOne(file)) {
            Concepts concepts = SkosFile.read(file, tags, options, job);
            return Hierarchies.checked(file, List.copyOf(concepts.entries().keySet()), concepts.broader())
                    .with(concepts.vocabulary());
        }
        return TextFile.extension(file).equals("xml") ? LabelsXml.read(file) : HierarchyFile.read(file, options, job);
    }

    /** The file that declares a file's label columns, if one does. */
    public static Optional<Path> declaringFile(Path file, Options options) {
        return options.has(ReadOptions.LABELS) ? namedFile(options) : LabelsXml.beside(file);
    }

    /** The label columns in file order, with their hierarchy; empty if nothing declares any. */
    public static Optional<Hierarchy> of(TableHeader header, Options options, Job job) {
        Optional<Path> file = declaringFile(header.file(), options);
        if (file.isPresent()) {
            return Optional.of(asColumns(read(file.get(), header.names(), options, job), file.get(), header));
        }
        List<String> given = options.all(ReadOptions.LABELS);
        if (given.isEmpty()) {
            return fromRelation(header.relation(), header.names(), header.file());
        }
        if (given.size() == 1 && given.get(0).matches("[+-]?\\d+")) {
            if (options.get(ReadOptions.NO_HEADER) && !given.get(0).matches("[+-].*|1")) {
                job.notice("--labels " + given.get(0) + " is a count, and means the first " + given.get(0)
                        + " columns. For that one column, write it twice: --labels " + given.get(0) + ","
                        + given.get(0));
            }
            return Optional.of(counted(given.get(0), "--labels ", header.names(), header.file()));
        }
        return Optional.of(Hierarchy.flat(header.requireAll(given, ReadOptions.LABELS).stream()
                .sorted()
                .map(index -> header.fields().get(index).name())
                .toList()));
    }

    /** For data in memory, which only {@code --labels} can speak for. Only the attributes' names count. */
    public static Optional<Hierarchy> of(Instances instances, Options options) {
        List<Field> fields = IntStream.range(0, instances.numAttributes())
                .mapToObj(index -> new Field(instances.attribute(index).name(), Field.Type.NUMERIC, List.of()))
                .toList();
        return of(new TableHeader(Path.of("the data"), "", fields), options, Job.silent());
    }

    public static Optional<String> correctedRelation(String relation, OptionalInt count) {
        Matcher old = MEKA_COUNT.matcher(relation);
        if (!old.find()) {
            return Optional.empty();
        }
        String before = count.isPresent()
                ? relation.substring(0, old.start(1)) + count.getAsInt()
                : relation.substring(0, old.start());
        return Optional.of(before + relation.substring(old.end()));
    }

    public static Optional<Hierarchy> fromRelation(String relation, List<String> columns, Object source) {
        Matcher count = MEKA_COUNT.matcher(relation);
        return count.find()
                ? Optional.of(counted(count.group(1), "the relation name's -C ", columns, source))
                : Optional.empty();
    }

    private static Hierarchy counted(String text, String origin, List<String> columns, Object source) {
        double count = Math.abs(Double.parseDouble(text));
        if (count == 0 || count >= columns.size()) {
            throw new InputException(source + " has " + Wording.count(columns.size(), "column") + ", so " + origin
                            + text + " leaves no " + (count == 0 ? "labels" : "features")
                            + ". Give --labels N for the first N columns, or --labels -N for the last N.")
                    .about(ReadOptions.LABELS);
        }
        InputLimit.LABELS.check((long) count, source);
        int start = text.startsWith("-") ? columns.size() - (int) count : 0;
        return Hierarchy.flat(columns.subList(start, start + (int) count));
    }

    private static Hierarchy asColumns(Hierarchy declared, Path file, TableHeader header) {
        Set<String> names = new HashSet<>(declared.names());
        List<String> absent = declared.names().stream()
                .filter(name -> header.exactly(name) == TableHeader.ABSENT)
                .toList();
        if (!absent.isEmpty()) {
            List<String> others = header.names().stream()
                    .filter(name -> !names.contains(name))
                    .toList();
            throw new InputException(file + " declares " + (absent.size() == 1 ? "the label " : "the labels ")
                            + Wording.names(absent) + ", but " + header.file() + " has no such column."
                            + Spelling.suggestion(absent.get(0), others) + " Correct that file, or give --labels.")
                    .about(ReadOptions.LABELS);
        }
        return Hierarchy.of(header.names().stream().filter(names::contains).toList(), declared.parentsByChild())
                .with(declared.vocabulary());
    }

    public static InputException undeclared(TableHeader header) {
        return header.error(header.file() + " does not say which columns are labels. Give --labels with their"
                        + " names (a,b), their count (2 for the first two columns, -2 for the last two)"
                        + " or a MULAN XML file;"
                        + " or --label-list with a column of tags; or put " + TextFile.stem(header.file())
                        + ".xml beside it. Its columns are " + Wording.names(header.names()) + ".")
                .about(ReadOptions.LABELS, ReadOptions.LABEL_LIST);
    }
}
