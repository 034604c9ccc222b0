package mlfs.io.labels;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlfs.data.Cells;
import mlfs.data.MissingWords;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Padding;

/** Parses a collection as JSON, or as Python, NumPy, R and PostgreSQL print one, into JSON's tree. */
public final class ListLiteral {
    static final String OPENERS = "[({\uFF08\uFF3B\u3010";
    static final String CLOSERS = "])}\uFF09\uFF3D\u3011";

    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String BETWEEN_ITEMS = ",;|";
    private static final Pattern OPENING_QUOTE = Pattern.compile("[ub]?['\"]");

    /** What follows a quote that closes a string. Any other is an apostrophe that nobody escaped. */
    private static final Pattern AFTER_STRING = Pattern.compile("\\s*+[,;|:\\])}]|\\s++[ub]?['\"]");

    private static final Pattern ESCAPE = Pattern.compile(
            "(?s)\\\\(x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4}|[bfnrt/'\"\\\\])");

    private final String text;
    private int at;

    private ListLiteral(String text) {
        this.text = text;
    }

    /** The tree of a text that starts with a bracket; empty if it is not one whole collection. */
    public static Optional<JsonNode> parse(String text) {
        int single = text.indexOf('\'');
        int twin = text.indexOf('"');
        if (twin < 0 || single >= 0 && single < twin) {
            return printed(text);
        }
        try {
            return Optional.of(JSON.readTree(text));
        } catch (JsonProcessingException notJson) {
            return printed(text);
        }
    }

    private static Optional<JsonNode> printed(String text) {
        ListLiteral literal = new ListLiteral(text);
        return Optional.ofNullable(literal.collection(1)).filter(tree -> literal.at == text.length());
    }

    /** Null, here and below, where the text breaks the grammar. */
    private JsonNode collection(int depth) {
        char closer = CLOSERS.charAt(OPENERS.indexOf(text.charAt(at++)));
        ArrayNode items = NODES.arrayNode();
        ObjectNode fields = NODES.objectNode();
        while (skip(BETWEEN_ITEMS) && text.charAt(at) != closer) {
            JsonNode item = value(closer, depth);
            if (item != null && skip("") && text.charAt(at) == ':') {
                at++;
                JsonNode field = skip("") ? value(closer, depth) : null;
                if (field == null) {
                    return null;
                }
                fields.set(item.asText(), field);
            } else if (item == null) {
                return null;
            } else {
                items.add(item);
            }
        }
        if (at++ >= text.length() || !items.isEmpty() && !fields.isEmpty()) {
            return null;
        }
        return fields.isEmpty() ? items : fields;
    }

    private JsonNode value(char closer, int depth) {
        if (OPENERS.indexOf(text.charAt(at)) >= 0) {
            return depth < InputLimit.DEPTH.most ? collection(depth + 1) : null;
        }
        Matcher quote = OPENING_QUOTE.matcher(text).region(at, text.length());
        if (quote.lookingAt()) {
            return string(quote.end());
        }
        int start = at;
        while (at < text.length() && text.charAt(at) != closer && BETWEEN_ITEMS.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        String word = text.substring(start, at).strip();
        if (word.matches("(?i)true|false")) {
            return NODES.booleanNode(Boolean.parseBoolean(word));
        }
        if (MissingWords.isAny(word)) {
            return NODES.nullNode();
        }
        return Double.isNaN(Cells.number(word)) ? NODES.textNode(word) : NODES.pojoNode(word);
    }

    private JsonNode string(int start) {
        char quote = text.charAt(start - 1);
        for (at = start; at < text.length(); at += text.charAt(at) == '\\' ? 2 : 1) {
            if (text.charAt(at) == quote
                    && AFTER_STRING.matcher(text).region(at + 1, text.length()).lookingAt()) {
                return NODES.textNode(unescape(text.substring(start, at++)));
            }
        }
        return null;
    }

    /** A quoted string as it was before JSON or Python wrote it. */
    public static String unescape(String quoted) {
        return ESCAPE.matcher(quoted).replaceAll(escape -> Matcher.quoteReplacement(unescaped(escape.group(1))));
    }

    private static String unescaped(String escape) {
        return escape.equals("/")
                ? escape
                : escape.length() == 1
                        ? ("\\" + escape).translateEscapes()
                        : Character.toString(Integer.parseInt(escape.substring(1), 16));
    }

    /** Passes over spaces and these characters. False at the end of the text. */
    private boolean skip(String others) {
        while (at < text.length() && (Padding.isPadding(text.charAt(at)) || others.indexOf(text.charAt(at)) >= 0)) {
            at++;
        }
        return at < text.length();
    }
}
