/**
 * Turns raw text into features. A {@link mlfs.data.text.Tokenizer} cuts a text into terms of several
 * {@link mlfs.data.text.TokenKind kinds}, {@link mlfs.data.text.TextFeatures} makes a column of each term of the
 * training rows, and a {@link mlfs.data.text.Vocabulary} finds a model's terms in new rows.
 */
package mlfs.data.text;
