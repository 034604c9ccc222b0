package mlfs.data.text;

import static mlfs.data.text.TokenKind.PAIRS;
import static mlfs.data.text.TokenKind.PIECES;
import static mlfs.data.text.TokenKind.SYMBOLS;
import static mlfs.data.text.TokenKind.WORDS;
import static mlfs.data.text.Tokenizer.ANY_SCRIPT;
import static mlfs.data.text.Tokenizer.CURRENT;
import static mlfs.data.text.Tokenizer.SPACED;
import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mlfs.common.Job;
import org.junit.jupiter.api.Test;

class TokenizerTest {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}\\p{Pc}][\\p{L}\\p{N}\\p{Pc}\\p{Mn}\\p{Mc}]*");
    private static final int[] ALPHABET =
            "aAbIİıΣσΟé1_ \n.-'*!蜂蜜レｶﾞＡน้ำहि😂𠮷\u0301\u0307\uFE0F".codePoints().toArray();

    private static List<String> terms(String text, TokenKind kind) {
        return CURRENT.terms(text, Set.of(kind), 2);
    }

    private static String generated(Random random) {
        int[] text = random.ints(random.nextInt(12), 0, ALPHABET.length)
                .map(index -> ALPHABET[index])
                .toArray();
        return new String(text, 0, text.length);
    }

    @Test
    void cutsScriptsWithoutSpacesIntoCharactersAndTheirPairs() {
        assertThat(terms("加蜂蜜，5G手机", WORDS)).containsExactly("加", "加蜂", "蜂", "蜂蜜", "蜜", "5g", "手", "手机", "机");
        assertThat(terms("ผึ้ง", WORDS)).containsExactly("ผึ้", "ผึ้ง", "ง");
        assertThat(terms("a b 加蜂蜜 c", PAIRS)).containsExactly("a b");
        assertThat(terms("加蜂蜜了", PIECES)).containsExactly("*加蜂蜜*", "*蜂蜜了*", "*加蜂蜜了*");
    }

    @Test
    void joinsTheSpellingsOfOneWord() {
        assertThat(terms("İNCİR İncir incir i\u0307ncir", WORDS)).containsExactly("incir");
        assertThat(terms("ISPANAK Ispanak ıspanak", WORDS)).containsExactly("ispanak");
        assertThat(terms("ΣΟΦΌΣ σοφός", WORDS)).containsExactly("σοφός");
        assertThat(terms("ＡＢ１ ab1 ｶﾞ ガ", WORDS)).containsExactly("ab1", "ガ");
    }

    @Test
    void foldsCaseFullyAndReadsThroughWhatIsInvisible() {
        assertThat(terms("Straße STRASSE STRAẞE ſtraſſe", WORDS)).containsExactly("strasse");
        assertThat(terms("ﬁne FINE", WORDS)).containsExactly("fine");
        assertThat(terms("ho\u00adney ho\u2060ney \u200eho\ufeffney honey", WORDS))
                .containsExactly("honey");
        assertThat(terms("क्\u200dष क्\u200cष क्ष", WORDS)).containsExactly("क्ष");
        assertThat(terms("a\u200bb", WORDS)).as("a space without width").containsExactly("a", "b");
    }

    @Test
    void theEarlierRulesStayAsTheyWere() {
        for (Tokenizer rules : List.of(SPACED, ANY_SCRIPT)) {
            assertThat(rules.terms("Straße ﬁne ho\u00adney", Set.of(WORDS), 1))
                    .containsExactly("straße", "ﬁne", "ho", "ney");
        }
    }

    @Test
    void aRunOfMarksEndsAtThirty() {
        for (Tokenizer rules : Tokenizer.values()) {
            assertThat(rules.terms("q" + "\u0301\u0323".repeat(100_000) + "q", Set.of(WORDS), 1))
                    .containsExactly("q" + "\u0323".repeat(15) + "\u0301".repeat(15) + "q");
        }
    }

    @Test
    void namesPiecesAndSymbols() {
        assertThat(terms("Hand a", PIECES))
                .containsExactlyInAnyOrder("ha*", "han*", "hand*", "*nd", "*and", "*hand", "*han*", "*and*", "*hand*");
        assertThat(terms("ok :) ❤\uFE0F🫠", SYMBOLS)).containsExactly(":", ":)", ")", "❤", "❤🫠", "🫠");
    }

    @Test
    void theOpeningIsTwelveWordsOfWhichAStretchWithoutSpacesIsOne() {
        assertThat(terms("A, a a a a 加蜂蜜 a a a a a last beyond", TokenKind.OPENING))
                .containsExactly("^a", "^last");
    }

    @Test
    void aTermsSpellingTellsItsKind() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            String text = generated(random);
            for (TokenKind kind : TokenKind.values()) {
                assertThat(terms(text, kind)).as(text).allMatch(term -> TokenKind.of(term) == kind);
            }
        }
    }

    @Test
    void theFirstRulesGiveLowerCasedRunsOfLettersInAnyScript() {
        Random random = new Random(2);
        for (int round = 0; round < 5000; round++) {
            String text = generated(random);
            String lower = Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
            assertThat(SPACED.terms(text, Set.of(WORDS), 1))
                    .isEqualTo(WORD.matcher(lower)
                            .results()
                            .map(MatchResult::group)
                            .distinct()
                            .toList());
        }
    }

    @Test
    void theTableAgreesWithJavaOnEveryLetterThatItKnows() {
        assertThat(IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                        .filter(character -> CharacterClass.of(character) != CharacterClass.OTHER)
                        .filter(character ->
                                WORD.matcher(Character.toString(character)).matches()
                                        != CharacterClass.of(character).compareTo(CharacterClass.MARK) < 0))
                .isEmpty();
        assertThat(terms("a\u0870b\uD800c", WORDS)).as("unknown to Unicode 13").containsExactly("a", "b", "c");
    }

    @Test
    void aLengthIsTheNumberOfDistinctWords() {
        String many = String.join(
                " ", IntStream.range(0, 999).mapToObj(Integer::toString).toList());
        assertThat(CURRENT.lengths(List.of("to be or not To Be!", "", many, "蜂蜜"), Job.silent()))
                .containsExactly(4, 0, 999, 3);
    }
}
