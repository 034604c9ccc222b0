package mlfs.io.labels;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlfs.common.InputException;
import mlfs.data.MissingWords;
import mlfs.io.source.Padding;
import mlfs.io.source.Wording;

/**
 * The form of one cell of tags. Quotes and JSON settle what its tags are. Where they are absent, the whole column does.
 *
 * @param unquoted the tags with whatever stands between them, out of their brackets; null if there is a tree
 * @param tree the collection, if the cell quotes or nests its items; else null
 */
public record TagCell(String text, String unquoted, JsonNode tree) {
    private static final Pattern CONSTRUCTOR =
            Pattern.compile("(?s)(?:c|tensor|(?i:(?:frozen)?set|list|tuple|seq|vector"
                    + "|(?:np\\.|wrapped)?array(?:seq)?))\\((.*?)(?:,\\s*(?:dtype|device)=[^()]*)?\\)");
    private static final Pattern NUMPY_SCALAR =
            Pattern.compile("np\\.(?:\\w+\\(('[^']*'|\"[^\"]*\"|[^()]*)\\)|(True|False)_)");
    private static final Pattern EACH_IN_BRACKETS =
            Pattern.compile("(?:<[^<>]++>\\h*+)++|(?:\\[[^\\[\\]]++]\\h*+){2,}+");
    private static final Pattern QUOTED_ITEM = Pattern.compile("(?:^|,)\\s*+[ub]?['\"]");
    private static final Pattern MEANT_AS_TREE = Pattern.compile("[\\[{][\\s\\[{(]*+['\"]");
    private static final Pattern READS_BACK =
            Pattern.compile("(?![\\[({<'\"\uFF08\uFF3B\u3010]|[ub]['\"]|[\\w.]+\\()[^" + TagSeparators.ALL + "\\v]+");

    /** The cell that is read as exactly these tags: {@code a;b}, or a JSON list if a name needs quotes. */
    public static String write(List<String> tags) {
        if (tags.stream().allMatch(tag -> READS_BACK.matcher(tag).matches() && !MissingWords.isAny(tag))) {
            return String.join(";", tags);
        }
        ArrayNode list = JsonNodeFactory.instance.arrayNode();
        tags.forEach(list::add);
        return list.toString();
    }

    static TagCell of(String text, boolean separatorIsGiven) {
        String cell = withoutConstructors(text);
        if (isBracketed(cell)) {
            String inside = Padding.stripped(cell.substring(1, cell.length() - 1));
            boolean nested = !inside.isEmpty() && ListLiteral.OPENERS.indexOf(inside.charAt(0)) >= 0;
            if (nested || inside.isEmpty() || QUOTED_ITEM.matcher(inside).find()) {
                Optional<JsonNode> tree = ListLiteral.parse(cell);
                if (tree.isPresent()) {
                    return new TagCell(text, null, tree.get());
                }
            } else if (inside.contains(" ... ")) {
                throw new InputException("the list " + Wording.quoted(text) + " was shortened with ... when it was"
                        + " saved. Save it whole, as JSON.");
            } else if (closesLast(cell)) {
                return new TagCell(text, inside, null);
            }
        }
        if (MEANT_AS_TREE.matcher(cell).lookingAt()) {
            throw new InputException(Wording.quoted(text) + " starts as a list, but a quote or a bracket is not closed."
                    + " Write it as [\"a\", \"b\"].");
        }
        if (EACH_IN_BRACKETS.matcher(text).matches() && !MissingWords.isAny(text)) {
            String between = text.startsWith("<") ? ">\\h*<" : "]\\h*\\[";
            return new TagCell(text, text.substring(1, text.length() - 1).replaceAll(between, "\n"), null);
        }
        boolean quoted = !separatorIsGiven && QUOTED_ITEM.matcher(text).find();
        return (quoted ? ListLiteral.parse("[" + text + "]") : Optional.<JsonNode>empty())
                .map(tree -> new TagCell(text, null, decodedOnceMore(tree)))
                .orElse(new TagCell(text, text, null));
    }

    /** A list that was written as JSON twice is one string that holds the list. */
    private static JsonNode decodedOnceMore(JsonNode items) {
        String only = items.size() == 1 ? items.path(0).asText() : "";
        return only.startsWith("[") ? ListLiteral.parse(only).orElse(items) : items;
    }

    /** Makes {@code set([1])}, {@code array([np.int64(1)])} and R's {@code c(1)} into {@code [1]}. */
    private static String withoutConstructors(String text) {
        if (text.indexOf('(') < 0 && !text.contains("np.")) {
            return text;
        }
        String cell = NUMPY_SCALAR.matcher(text).replaceAll("$1$2");
        Matcher call = CONSTRUCTOR.matcher(cell);
        if (call.matches()) {
            return isBracketed(call.group(1)) ? call.group(1) : "[" + call.group(1) + "]";
        }
        return cell.equals("character(0)") ? "[]" : cell;
    }

    private static boolean isBracketed(String cell) {
        int kind = cell.length() < 2 ? -1 : ListLiteral.OPENERS.indexOf(cell.charAt(0));
        return kind >= 0 && cell.charAt(cell.length() - 1) == ListLiteral.CLOSERS.charAt(kind);
    }

    /** False for {@code (a) b, (c)}, whose first bracket closes early. */
    private static boolean closesLast(String cell) {
        char opener = cell.charAt(0);
        char closer = cell.charAt(cell.length() - 1);
        int open = 1;
        for (int at = 1; at < cell.length() - 1 && open > 0; at++) {
            open += cell.charAt(at) == opener ? 1 : cell.charAt(at) == closer ? -1 : 0;
        }
        return open > 0;
    }

    /** Whether brackets were taken off. They may yet be part of a tag, such as {@code (new)}. */
    boolean isBareList() {
        return tree == null && !unquoted.equals(text);
    }

    TagCell withBrackets() {
        return new TagCell(text, text, null);
    }
}
