package mlfs.evaluation.decision;

import mlfs.common.InputException;
import mlfs.data.Cells;

/**
 * A number from 0 to 1 for one label, typed as {@code joy=0.3}, or for all, typed as {@code 0.3}.
 *
 * @param label null for all labels
 */
public record LabelShare(String label, double share) {
    static LabelShare parse(String text) {
        int equals = text.lastIndexOf('=');
        double share = Cells.number(text.substring(equals + 1).strip());
        if (!(share >= 0 && share <= 1)) {
            throw new InputException("Give a number from 0 to 1 for all labels, or LABEL=NUMBER for one.");
        }
        return new LabelShare(equals < 0 ? null : text.substring(0, equals), share);
    }

    @Override
    public String toString() {
        return (label == null ? "" : label + "=") + share;
    }
}
