/**
 * Which features each label keeps. {@link mlfs.selection.LocalRanker} and {@link mlfs.selection.GlobalRanker} are the
 * two ways to rank them, {@link mlfs.selection.Rankers} lists those that have a name, and {@link
 * mlfs.selection.Selector} runs them. The two interfaces and the types that they take and give are public API.
 */
package mlfs.selection;
