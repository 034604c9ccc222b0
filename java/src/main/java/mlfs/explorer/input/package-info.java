/** What a run is given: the data, its labels, and the options. Internal. */
package mlfs.explorer.input;
