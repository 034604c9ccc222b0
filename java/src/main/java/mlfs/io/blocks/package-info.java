/** How the cells of each kind of column become features, in training and in new rows alike. */
package mlfs.io.blocks;
