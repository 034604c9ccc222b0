/** What every format with named columns is read into: a header and cells, before any column has a role. */
package mlfs.io.table;
