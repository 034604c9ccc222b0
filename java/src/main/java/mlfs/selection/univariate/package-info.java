/** Rankers that score each feature by itself for one label. Internal. */
package mlfs.selection.univariate;
