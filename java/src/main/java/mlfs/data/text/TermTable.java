package mlfs.data.text;

import java.util.Arrays;

/** Numbers terms in the order in which they come. Unlike a map of strings, it makes no object to look one up. */
final class TermTable {
    static final int ABSENT = -1;

    private static final int FIRST_SLOTS = 512;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** A term's hash above its number plus one, or 0. At most half are taken. */
    private long[] slots = new long[FIRST_SLOTS];

    private char[] spellings = new char[FIRST_SLOTS];
    private int[] starts = new int[FIRST_SLOTS];
    private int size;

    int size() {
        return size;
    }

    void clear() {
        if (slots.length > FIRST_SLOTS) {
            slots = new long[FIRST_SLOTS];
        } else {
            Arrays.fill(slots, 0);
        }
        size = 0;
    }

    String term(int number) {
        return new String(spellings, starts[number], starts[number + 1] - starts[number]);
    }

    /** The term's number, or {@link #ABSENT}. Several threads may call this while none adds. */
    int find(char[] chars, int from, int to) {
        return (int) slots[slotOf(hash(chars, from, to), chars, from, to)] - 1;
    }

    /** The term's number, which is the next one if it is not known yet. */
    int add(char[] chars, int from, int to) {
        int hash = hash(chars, from, to);
        int slot = slotOf(hash, chars, from, to);
        if (slots[slot] != 0) {
            return (int) slots[slot] - 1;
        }
        int end = Math.addExact(starts[size], to - from);
        if (end > spellings.length) {
            spellings = Arrays.copyOf(spellings, Math.addExact(end, end / 2));
        }
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, size + size / 2);
        }
        System.arraycopy(chars, from, spellings, starts[size], to - from);
        starts[++size] = end;
        slots[slot] = (long) hash << Integer.SIZE | size;
        if (size > slots.length / 2) {
            grow();
        }
        return size - 1;
    }

    /** Adds the terms of another table, and gives their numbers in this one. */
    int[] addAll(TermTable other) {
        int[] numbers = new int[other.size];
        Arrays.setAll(numbers, term -> add(other.spellings, other.starts[term], other.starts[term + 1]));
        return numbers;
    }

    private static int hash(char[] chars, int from, int to) {
        long hash = 0;
        for (int at = from; at < to; at++) {
            hash = (hash + chars[at]) * GOLDEN_RATIO;
        }
        return (int) (hash >>> Integer.SIZE);
    }

    private int slotOf(int hash, char[] chars, int from, int to) {
        int slot = hash & slots.length - 1;
        for (; slots[slot] != 0; slot = slot + 1 & slots.length - 1) {
            int next = (int) slots[slot];
            if ((int) (slots[slot] >>> Integer.SIZE) == hash
                    && Arrays.equals(spellings, starts[next - 1], starts[next], chars, from, to)) {
                break;
            }
        }
        return slot;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[old.length * 2];
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE) & slots.length - 1;
                while (slots[slot] != 0) {
                    slot = slot + 1 & slots.length - 1;
                }
                slots[slot] = entry;
            }
        }
    }
}
