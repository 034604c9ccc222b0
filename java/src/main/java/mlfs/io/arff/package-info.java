/** ARFF, in Weka's dialect and in Clus's. */
package mlfs.io.arff;
