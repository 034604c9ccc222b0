/** The measures of predictions against the truth. {@link mlfs.evaluation.measure.Measures} lists them. Internal. */
package mlfs.evaluation.measure;
