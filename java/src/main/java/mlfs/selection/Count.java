package mlfs.selection;

import java.math.BigDecimal;
import java.math.RoundingMode;
import mlfs.common.InputException;

/** How many features to keep: a number, a share, or all. */
public final class Count {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);
    public static final Count ALL = new Count(Integer.MAX_VALUE, null);

    /** What a label keeps in the paper, and here unless something else is asked. */
    public static final Count TENTH = new Count(0, BigDecimal.TEN);

    private final int number;
    private final BigDecimal percent;

    private Count(int number, BigDecimal percent) {
        this.number = number;
        this.percent = percent;
    }

    public static Count exactly(int number) {
        return new Count(number, null);
    }

    public static Count parse(String text) {
        String typed = text.strip();
        if (typed.equalsIgnoreCase("all")) {
            return ALL;
        }
        if (typed.matches("0*[1-9]\\d*")) {
            return new Count(
                    new BigDecimal(typed)
                            .min(BigDecimal.valueOf(ALL.number - 1))
                            .intValue(),
                    null);
        }
        if (typed.matches("(\\d+\\.?\\d*|\\.\\d+) *%")) {
            BigDecimal percent = new BigDecimal(typed.replace("%", "").strip());
            if (percent.signum() > 0 && percent.compareTo(HUNDRED) <= 0) {
                return new Count(0, percent.stripTrailingZeros());
            }
        }
        throw new InputException("Give a count of at least 1 (50), a share above 0% and up to 100% (10%), or all.");
    }

    /** The number asked for among {@code available} features. A count, or all, may exceed them. */
    public int of(int available) {
        if (percent == null) {
            return number;
        }
        BigDecimal share = percent.multiply(BigDecimal.valueOf(available));
        return Math.max(1, share.divide(HUNDRED, 0, RoundingMode.HALF_UP).intValue());
    }

    public boolean isShare() {
        return percent != null;
    }

    public boolean isAll() {
        return this == ALL;
    }

    @Override
    public String toString() {
        if (percent != null) {
            return percent.toPlainString() + "%";
        }
        return isAll() ? "all" : Integer.toString(number);
    }
}
