package mlfs.learning;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * What it costs to measure input columns. Prices are decimals, so that those which add up to a limit are within it.
 *
 * @param byColumn in the user's order
 */
public record Costs(Map<String, Price> byColumn) {
    /** @param group the columns of a group are paid for once, at the highest price among those that are used */
    public record Price(BigDecimal amount, int group) {}

    /** The price of some columns together. One that has no price adds nothing. */
    public BigDecimal of(Collection<String> columns) {
        return columns.stream()
                .map(byColumn::get)
                .filter(Objects::nonNull)
                .collect(Collectors.toMap(Price::group, Price::amount, BigDecimal::max))
                .values()
                .stream()
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    public static String text(BigDecimal amount) {
        return amount.stripTrailingZeros().toPlainString();
    }
}
