/** CSV and TSV. */
package mlfs.io.csv;
