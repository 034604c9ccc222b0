/** Multi-label LIBSVM and Extreme Classification files, whose features and labels have numbers. */
package mlfs.io.libsvm;
