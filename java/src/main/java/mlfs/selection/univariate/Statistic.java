package mlfs.selection.univariate;

import org.apache.commons.statistics.distribution.NormalDistribution;
import weka.core.Utils;

/**
 * The scores that follow from a contingency table. The first two do Weka's arithmetic in Weka's order, so that
 * features which tie there tie here.
 */
public enum Statistic {
    INFOGAIN {
        @Override
        double of(ContingencyTable table) {
            table.spreadMissing();
            double negative = 0;
            double positive = 0;
            double sum = 0;
            double total = 0;
            for (int row = 0; row < table.size(); row++) {
                negative += table.negative(row);
                positive += table.positive(row);
                sum = Entropy.addRow(sum, table.negative(row), table.positive(row));
                total += table.negative(row) + table.positive(row);
            }
            return Math.max(0, Entropy.of(negative, positive) - Entropy.conditional(sum, total));
        }
    },
    CHI2 {
        @Override
        double of(ContingencyTable table) {
            table.spreadMissing();
            double negative = 0;
            double positive = 0;
            double total = 0;
            for (int row = 0; row < table.size(); row++) {
                negative += table.negative(row);
                positive += table.positive(row);
                total = total + table.negative(row) + table.positive(row);
            }
            double sum = 0;
            for (int row = 0; row < table.size(); row++) {
                double rowTotal = table.negative(row) + table.positive(row);
                sum += cell(table.negative(row), negative * rowTotal / total);
                sum += cell(table.positive(row), positive * rowTotal / total);
            }
            return sum;
        }

        private double cell(double observed, double expected) {
            return expected >= Utils.SMALL ? (observed - expected) * (observed - expected) / expected : 0;
        }
    },
    /** Bi-normal separation, of a table whose first row is absence. The rates leave out missing cells. */
    BNS {
        private static final double LOWEST_RATE = 0.0005;
        private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

        @Override
        double of(ContingencyTable table) {
            if (table.size() < 2) {
                return 0;
            }
            double negative = table.negative(0) + table.negative(1);
            double positive = table.positive(0) + table.positive(1);
            if (negative <= 0 || positive <= 0) {
                return 0;
            }
            return Math.abs(probit(table.positive(1) / positive) - probit(table.negative(1) / negative));
        }

        private double probit(double rate) {
            return NORMAL.inverseCumulativeProbability(Math.max(LOWEST_RATE, Math.min(1 - LOWEST_RATE, rate)));
        }
    };

    abstract double of(ContingencyTable table);
}
