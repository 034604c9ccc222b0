package mlfs.io.arff;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Cells;
import mlfs.data.WekaView;
import mlfs.io.arff.ArffTokens.Kind;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Wording;
import mlfs.io.table.Field;
import mlfs.io.table.Field.Type;
import mlfs.io.table.TableHeader;

/** Reads an ARFF file up to {@code @data}. Weka's own reader cannot: it refuses Clus's files. */
final class ArffHeader {
    private static final List<String> ZERO_ONE = List.of("0", "1");
    private static final Pattern WEIGHT = Pattern.compile("\\{\\s*([^{}\\s]+)\\s*}\\s*(%.*)?$");

    private final ArffTokens tokens;
    private final List<String> weighted = new ArrayList<>();

    private ArffHeader(ArffTokens tokens) {
        this.tokens = tokens;
    }

    static TableHeader read(ArffTokens tokens, Path file, Job job) {
        return new ArffHeader(tokens).read(file, job);
    }

    private TableHeader read(Path file, Job job) {
        nextStatement();
        if (!tokens.is("@relation")) {
            throw expected("@relation, which starts an ARFF file");
        }
        tokens.next();
        String relation = tokens.text() + tokens.rest().stripTrailing();
        List<Field> fields = new ArrayList<>();
        for (nextStatement(); tokens.is("@attribute"); nextStatement()) {
            InputLimit.COLUMNS.check(fields.size() + 1L, tokens.lines);
            fields.add(attribute());
        }
        if (!tokens.is("@data") || fields.isEmpty()) {
            throw expected(fields.isEmpty() ? "@attribute" : "@attribute or @data");
        }
        if (!weighted.isEmpty()) {
            job.notice("The weights of the attributes " + Wording.names(weighted) + " are ignored: every feature counts"
                    + " alike here, although Weka's NaiveBayes would use them.");
        }
        return new TableHeader(file, relation, withDistinctNames(fields, file, job));
    }

    private void nextStatement() {
        if (!tokens.nextOnAnyLine()) {
            throw tokens.lines.error("the file ends before @data. Check that it is a whole ARFF file.");
        }
    }

    private Field attribute() {
        tokens.next();
        tokens.extendName();
        if (!tokens.isText()) {
            throw expected("the attribute's name");
        }
        String name = tokens.text();
        if (tokens.next() == Kind.OPEN) {
            return new Field(name, Type.NOMINAL, nominalValues(name));
        }
        Type type =
                switch (tokens.text().toLowerCase(Locale.ROOT)) {
                    case "numeric", "real", "integer" -> Type.NUMERIC;
                    case "string", "key" -> Type.STRING;
                    case "date" -> Type.DATE;
                    case "relational" -> Type.RELATIONAL;
                    case "hierarchical" -> Type.HIERARCHICAL;
                    default ->
                        throw tokens.lines.error("attribute " + Wording.quoted(name) + " needs a type, but has "
                                + tokens.shown() + ". Use numeric, string, date or {values}, and put a name with"
                                + " spaces in quotes.");
                };
        if (type == Type.DATE) {
            boolean patterned = tokens.next() != Kind.OPEN && tokens.isText();
            Field dates = new Field(name, type, List.of(patterned ? tokens.text() : "yyyy-MM-dd'T'HH:mm:ss"));
            noteWeight(name, (tokens.kind == Kind.OPEN ? "{" : "") + tokens.rest());
            return dates;
        }
        String rest = tokens.rest();
        if (type != Type.HIERARCHICAL) {
            noteWeight(name, rest);
        }
        if (type == Type.RELATIONAL) {
            skipRelation();
        }
        return type == Type.HIERARCHICAL ? new Field(name, type, declarations(rest)) : new Field(name, type);
    }

    private List<String> nominalValues(String name) {
        Set<String> values = new LinkedHashSet<>();
        while (tokens.next() != Kind.CLOSE) {
            if (!tokens.isText()) {
                throw expected("a value of " + Wording.quoted(name) + " or a closing }");
            }
            if (!values.add(tokens.text())) {
                throw tokens.lines.error("attribute " + Wording.quoted(name) + " declares the value " + tokens.shown()
                        + " twice. Remove one, and put values with spaces in quotes.");
            }
        }
        noteWeight(name, tokens.rest());
        List<String> declared = List.copyOf(values);
        return declared.equals(ZERO_ONE) ? ZERO_ONE : declared;
    }

    private void noteWeight(String name, String restOfLine) {
        Matcher weight = WEIGHT.matcher(restOfLine);
        if (weight.find() && Cells.number(weight.group(1)) != 1) {
            weighted.add(name);
        }
    }

    private List<String> declarations(String text) {
        InputLimit.COLUMNS.check(text.chars().filter(c -> c == ',').count(), tokens.lines);
        List<String> declared = Arrays.stream(
                        text.strip().replaceAll("^\\{|}$", "").split(","))
                .map(String::strip)
                .filter(path -> !path.isEmpty())
                .distinct()
                .toList();
        if (declared.isEmpty()) {
            throw expected("the labels after 'hierarchical', as in a,a/b,c");
        }
        return declared;
    }

    private void skipRelation() {
        for (int open = 1; open > 0; tokens.rest()) {
            nextStatement();
            if (tokens.is("@end")) {
                open--;
            } else if (!tokens.is("@attribute")) {
                throw expected("@attribute, or the @end of a relational attribute");
            } else {
                tokens.next();
                tokens.next();
                open += tokens.is("relational") ? 1 : 0;
            }
        }
    }

    /** Only Clus allows a name twice. Elsewhere the twin of a label would stay among the features. */
    private static List<Field> withDistinctNames(List<Field> fields, Path file, Job job) {
        long hierarchical = fields.stream()
                .filter(field -> field.type() == Type.HIERARCHICAL)
                .count();
        if (hierarchical > 1) {
            throw new InputException(file + " has " + hierarchical + " hierarchical attributes. Keep one.");
        }
        List<String> names = fields.stream().map(Field::name).toList();
        Set<String> seen = new HashSet<>();
        List<String> repeated =
                names.stream().filter(name -> !seen.add(name)).distinct().toList();
        if (repeated.isEmpty()) {
            return fields;
        }
        if (hierarchical == 0) {
            throw new InputException(file + " declares " + Wording.names(repeated)
                    + " more than once. Give each attribute its own name.");
        }
        job.notice("Several attributes are named " + Wording.names(repeated) + ". The later ones get _2, _3, ...");
        List<Field> renamed = new ArrayList<>();
        for (String name : WekaView.distinctNames(names, List.of())) {
            Field field = fields.get(renamed.size());
            renamed.add(new Field(name, field.type(), field.values()));
        }
        return renamed;
    }

    private InputException expected(String what) {
        return tokens.lines.error("expected " + what + ", but found " + tokens.shown() + ". Correct this line.");
    }
}
