/** Files as characters and lines, the limits on their size, and the words for a place in them. */
package mlfs.io.source;
