package mlfs.io.model;

/**
 * One node's numbers, before they are checked. Format 1 stores each as JSON, without a ranking if it has the global
 * set; {@link NodeArrays} stores them since.
 */
record NodeNumbers(
        Manifest.Ranked ranking,
        Double probability,
        Double bias,
        double[][] weights,
        double[] missing,
        double[][] knots) {}
