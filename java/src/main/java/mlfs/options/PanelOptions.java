package mlfs.options;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import mlfs.common.InputException;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Cells;
import mlfs.io.CostsFile;
import mlfs.io.ReadOptions;
import mlfs.learning.ColumnPlan;
import mlfs.learning.Costs;

/** The options that say which input columns a model must read, and how many it may. */
public final class PanelOptions {
    public static final Option<Integer> COLUMNS = Option.integer(
            "columns",
            "N",
            null,
            1,
            "Fit a self-tuned model on a panel of at most N input columns for all labels together."
                    + " A text, list, vector or category is one column.");
    public static final Option<String> COSTS = CostsFile.OPTION;
    public static final Option<BigDecimal> MAX_COST = Option.of(
            "max-cost",
            "X",
            null,
            "Fit a panel whose columns cost at most X together, by --costs.",
            PanelOptions::price);
    public static final Option<String> KEEP = ReadOptions.KEEP;

    public static final List<Option<?>> ALL = List.of(COLUMNS, COSTS, MAX_COST, KEEP);

    private PanelOptions() {}

    /** Whether the options limit the input columns, by number or by price. */
    public static boolean isPanel(Options options) {
        return options.has(COLUMNS) || options.has(MAX_COST);
    }

    /** Refuses options that cannot go together, and reads the prices. */
    public static ColumnPlan plan(Options options) {
        if (options.has(MAX_COST) && !options.has(COSTS)) {
            throw new InputException("--max-cost needs the columns' prices. Add --costs FILE.").about(MAX_COST, COSTS);
        }
        return new ColumnPlan(options.all(KEEP), options.get(COLUMNS), costs(options), options.get(MAX_COST));
    }

    /** The prices, or null if none are given. */
    public static Costs costs(Options options) {
        return options.has(COSTS) ? CostsFile.read(Path.of(options.get(COSTS))) : null;
    }

    private static BigDecimal price(String text) {
        double price = Cells.number(text.strip());
        if (!(price >= 0) || Double.isInfinite(price)) {
            throw new InputException("Give a number from 0 up, such as 25 or 12.5.");
        }
        return new BigDecimal(Cells.text(price));
    }
}
