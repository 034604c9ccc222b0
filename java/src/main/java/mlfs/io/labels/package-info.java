/** The ways in which a file declares its labels and their hierarchy, and gives them for a row. */
package mlfs.io.labels;
