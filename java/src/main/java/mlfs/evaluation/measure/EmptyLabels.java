package mlfs.evaluation.measure;

import mlfs.common.Option;

/** What a label with no true and no predicted positives counts in macro averages. */
public enum EmptyLabels {
    ONE("counts 1, as in MULAN"),
    ZERO("counts 0"),
    SKIP("is skipped");

    private final String effect;

    EmptyLabels(String effect) {
        this.effect = effect;
    }

    /** The rule as a sentence, for output to state. */
    public String rule() {
        return "In macro averages, a label with no true and no predicted positives " + effect + ".";
    }

    @Override
    public String toString() {
        return Option.spelling(this);
    }
}
