package org.ciconia.identity.crypto;

/** A server's keys, which may change while it runs. */
public interface Keys {
    KeyRing current();
}
