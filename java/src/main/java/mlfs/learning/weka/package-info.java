/** Weka's classifiers as learners, with exact shortcuts. Internal. */
package mlfs.learning.weka;
