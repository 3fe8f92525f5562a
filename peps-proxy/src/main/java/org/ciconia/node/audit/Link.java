package org.ciconia.node.audit;

/** A place in a chain: the number and the MAC of a record. */
record Link(long seq, String mac) {
    static final Link BEFORE_FIRST = new Link(0, "");
}
