/** Swing parts that know nothing of a run: forms, dialogs, controls for options, and Weka's viewers. Internal. */
package mlfs.explorer.widget;
