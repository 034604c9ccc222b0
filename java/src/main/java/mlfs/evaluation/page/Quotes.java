package mlfs.evaluation.page;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.text.Masking;
import mlfs.data.text.TextFeatures;
import mlfs.data.text.TextOptions;
import mlfs.data.text.TextRecipe;

/** What a page shows of the rows' own text, which is never a forbidden word. */
final class Quotes {
    private static final int CHARACTERS_QUOTED = 240;

    private final List<List<String>> texts;
    private final Masking masking;
    private final boolean masks;
    private final boolean withheld;

    /** With {@code forbadeWords}, the model was trained without some words, which only {@code options} can name. */
    Quotes(Dataset rows, Options options, boolean forbadeWords) {
        List<String> columns = TextFeatures.rawColumns(rows);
        List<String> forbidden = columns.stream()
                .flatMap(column -> TextRecipe.of(options, column).forbidden().stream())
                .toList();
        masks = !forbidden.isEmpty();
        withheld = forbadeWords && !masks;
        masking = new Masking(forbidden);
        texts = withheld ? List.of() : columns.stream().map(rows.asides()::get).toList();
    }

    /** For the top of the page. */
    String warning() {
        String warning = "This page quotes rows of the data, so share it only with those who may see the data.";
        if (withheld) {
            return warning + " Their text is left out, because the model was trained with forbidden words and does not"
                    + " store them. Name them again, with " + TextOptions.IGNORE + " or " + TextOptions.IGNORE_WORDS
                    + ", to see the rest of the text.";
        }
        return warning + (masks ? " Forbidden words are masked." : "");
    }

    boolean hasText() {
        return !texts.isEmpty();
    }

    String masked(String cell) {
        return cell == null ? "" : masking.apply(cell);
    }

    Html of(int row) {
        String text = texts.stream()
                .map(column -> column.get(row))
                .filter(Objects::nonNull)
                .map(masking::apply)
                .collect(Collectors.joining(" | "));
        boolean cut = text.codePointCount(0, text.length()) > CHARACTERS_QUOTED;
        return Html.of(
                "<div class=quote dir=auto>%s</div>",
                cut ? text.substring(0, text.offsetByCodePoints(0, CHARACTERS_QUOTED)) + "\u2026" : text);
    }
}
