package mlfs.io.source;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times as text, and as the days since 1970 began. A time without an offset is taken as UTC. */
public final class Dates {
    private static final double MICROS_A_DAY = 86_400e6;
    private static final int SHORTEST = 8;
    private static final int LONGEST = 40;
    private static final String TIME = "(?:[T ](?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)"
            + "(?:\\.(?<fraction>\\d{1,9}))?)?(?: ?(?<half>[AP]M))?"
            + "(?: ?(?:Z|UTC|(?<offset>[+-]\\d\\d(?::?\\d\\d)?)))?)?";
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)" + TIME);
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4})" + TIME);
    private static final Pattern COMPACT = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)" + TIME);

    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final String MONTH = "(?i:(?<month>" + String.join("|", MONTHS) + ")[a-z]{0,6})";
    private static final String YEAR = "(?<year>\\d{4}|\\d\\d)(?<time>| .*)";
    private static final List<Pattern> NAMED = List.of(
            Pattern.compile("(?<day>\\d\\d?)[-/ ]" + MONTH + "[-/ ]" + YEAR),
            Pattern.compile(MONTH + " (?<day>\\d\\d?),? " + YEAR));
    /** As in POSIX, a year of two digits lies from 1969 to 2068. */
    private static final int FIRST_SHORT_YEAR = 1969;

    private Dates() {}

    /** Makes 2024-1-31 of 31/Jan/24 and of January 31, 2024. */
    private static String withMonthAsNumber(String cell) {
        for (Pattern form : NAMED) {
            Matcher date = form.matcher(cell);
            if (date.matches()) {
                int year = number(date.group("year"));
                int month = MONTHS.indexOf(date.group("month").toLowerCase(Locale.ROOT)) + 1;
                return (year < 100 ? FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100) : year) + "-"
                        + month + "-" + date.group("day") + date.group("time");
            }
        }
        return cell;
    }

    /** Whether a cell has the form of a date, with its year first or last. */
    public static boolean looksLikeOne(String cell) {
        return cell.length() >= SHORTEST
                && cell.length() <= LONGEST
                && (YEAR_FIRST.matcher(withMonthAsNumber(cell)).matches() || hasYearLast(cell));
    }

    public static boolean hasYearLast(String cell) {
        return YEAR_LAST.matcher(cell).matches();
    }

    /** Whether a cell shows that days come before months. Empty if it could be read either way. */
    public static Optional<Boolean> showsDayFirst(String cell) {
        Matcher date = YEAR_LAST.matcher(cell);
        if (!date.matches()) {
            return Optional.empty();
        }
        boolean dayFirst = Integer.parseInt(date.group(1)) > 12 || cell.charAt(date.end(1)) == '.';
        return dayFirst || Integer.parseInt(date.group(2)) > 12 ? Optional.of(dayFirst) : Optional.empty();
    }

    /** The days of a date, or NaN. A year may come last only where {@code dayFirst} is not null. */
    public static double days(String cell, Boolean dayFirst) {
        Matcher date = YEAR_FIRST.matcher(withMonthAsNumber(cell));
        if (date.matches() || date.usePattern(COMPACT).matches()) {
            return days(date, 1, 2, 3);
        }
        boolean yearLast = dayFirst != null && date.usePattern(YEAR_LAST).matches();
        return !yearLast ? Double.NaN : dayFirst ? days(date, 3, 2, 1) : days(date, 3, 1, 2);
    }

    private static double days(Matcher date, int year, int month, int day) {
        int hour = number(date.group("hour"));
        String half = date.group("half");
        String fraction = Objects.toString(date.group("fraction"), "") + "000000";
        try {
            long seconds = LocalDateTime.of(
                            number(date.group(year)),
                            number(date.group(month)),
                            number(date.group(day)),
                            half == null ? hour : hour % 12 + (half.equals("PM") ? 12 : 0),
                            number(date.group("minute")),
                            number(date.group("second")))
                    .toEpochSecond(ZoneOffset.of(Objects.toString(date.group("offset"), "Z")));
            return ofMicros(seconds * 1_000_000 + number(fraction.substring(0, 6)));
        } catch (DateTimeException noSuchDay) {
            return Double.NaN;
        }
    }

    private static int number(String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    public static double ofMicros(long micros) {
        return micros / MICROS_A_DAY;
    }

    /** As in 2024-01-31, or 2024-01-31 17:05:00. */
    public static String text(double days) {
        String iso =
                Instant.ofEpochMilli(Math.round(days * MICROS_A_DAY / 1000)).toString();
        return iso.replace("T00:00:00Z", "").replace('T', ' ').replace("Z", "");
    }
}
