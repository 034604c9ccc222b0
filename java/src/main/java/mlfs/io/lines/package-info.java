/** Formats with one row on each line: JSON lines, fastText, and plain text. */
package mlfs.io.lines;
