/** Rankers that pick one feature after another by mutual information, given those picked before. Internal. */
package mlfs.selection.greedy;
