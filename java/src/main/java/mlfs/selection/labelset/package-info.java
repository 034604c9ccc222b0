/** Global rankers that score each feature against the rows' whole sets of labels. Internal. */
package mlfs.selection.labelset;
