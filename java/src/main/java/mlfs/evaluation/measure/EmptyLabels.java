package mlfs.evaluation.measure;

import mlfs.common.Option;

/** What a label with no true and no predicted positives counts in macro averages. */
public enum EmptyLabels {
    /** Judged over all folds together. Fold by fold, a rare label would come and go with the number of folds. */
    SKIP("Macro averages sum each label's counts over all test rows, and leave out a label that is never true or"
            + " predicted."),
    ONE("In each fold's macro averages, a label with no true and no predicted positives counts 1, as in MULAN."),
    ZERO("In each fold's macro averages, a label with no true and no predicted positives counts 0.");

    private final String rule;

    EmptyLabels(String rule) {
        this.rule = rule;
    }

    /** The rule as a sentence, for output to state. */
    public String rule() {
        return rule;
    }

    /** The precision, recall or F where nothing is true or predicted. */
    double value() {
        return switch (this) {
            case ONE -> 1;
            case ZERO -> 0;
            case SKIP -> Double.NaN;
        };
    }

    @Override
    public String toString() {
        return Option.spelling(this);
    }
}
