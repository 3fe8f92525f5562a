package org.ciconia.web.store;

/** A store whose rows run out. Reads ignore such rows; the {@link Sweeper} only frees the space. */
public interface Expiring {
    void removeExpired();
}
