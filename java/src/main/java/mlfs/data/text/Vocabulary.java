package mlfs.data.text;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Feature;

/** The terms of one text column that a model knows, ready to be found in any rows. Threads can share it. */
public final class Vocabulary {
    private final Tokenizer tokenizer;
    private final TermTable table = new TermTable();
    private final int[] numbers;
    private final Set<TokenKind> kinds = EnumSet.noneOf(TokenKind.class);
    private final int longestRun;

    /** The features are at least one, and share their text column and tokenizer. */
    public Vocabulary(List<Feature> features) {
        tokenizer = features.get(0).tokenizer();
        numbers = new int[features.size()];
        int longest = 1;
        for (int index = 0; index < numbers.length; index++) {
            String term = features.get(index).term();
            numbers[index] = table.add(term.toCharArray(), 0, term.length());
            kinds.add(TokenKind.of(term));
            longest = Math.max(longest, term.split(" ").length);
        }
        longestRun = longest;
    }

    /** A column for each of the features. Other terms are passed over. */
    public List<Column> columns(List<String> texts, Job job) {
        List<Occurrences> found = Slice.map(
                texts.size(),
                job,
                slice -> Occurrences.in(texts, slice, new TermScanner(tokenizer, kinds, longestRun), table::find, job));
        List<Column> byTerm = Occurrences.columns(found, table.size());
        return Arrays.stream(numbers).mapToObj(byTerm::get).toList();
    }
}
