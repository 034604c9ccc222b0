package mlfs.io.source;

import com.fasterxml.jackson.core.io.NumberInput;
import mlfs.data.Cells;

/** Reads numbers straight from a buffer, to the same double as {@link Double#parseDouble}. */
public final class Decimal {
    /** Up to here digits and power are both exact doubles, so one division rounds correctly. */
    private static final int EXACT_DIGITS = 15;

    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private Decimal() {}

    /** The number in {@code chars[from]} to {@code chars[to - 1]}, or NaN if that is no decimal number. */
    public static double parse(char[] chars, int from, int to) {
        boolean negative = from < to && chars[from] == '-';
        long digits = 0;
        int count = 0;
        int point = -1;
        for (int at = negative ? from + 1 : from; at < to; at++) {
            char c = chars[at];
            if (c >= '0' && c <= '9' && count < EXACT_DIGITS) {
                digits = digits * 10 + c - '0';
                count++;
            } else if (c == '.' && point < 0) {
                point = count;
            } else {
                return c > '9' && count == 0 ? Double.NaN : unusual(chars, from, to, at);
            }
        }
        if (count == 0) {
            return Double.NaN;
        }
        double value = point < 0 ? digits : digits / POWERS_OF_TEN[count - point];
        return negative ? -value : value;
    }

    /** A full-precision number, as pandas writes them, has only more digits from {@code at} on. */
    private static double unusual(char[] chars, int from, int to, int at) {
        return index(chars, at, to) >= 0
                ? NumberInput.parseDouble(chars, from, to - from, true)
                : Cells.number(new String(chars, from, to - from));
    }

    /** The whole number that these digits spell, at most {@link Integer#MAX_VALUE}; -1 if they are not all digits. */
    public static int index(char[] chars, int from, int to) {
        long value = 0;
        for (int at = from; at < to; at++) {
            int digit = chars[at] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = Math.min(value * 10 + digit, Integer.MAX_VALUE);
        }
        return from < to ? (int) value : -1;
    }
}
