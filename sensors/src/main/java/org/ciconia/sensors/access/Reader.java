package org.ciconia.sensors.access;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;

/**
 * Someone who may read. A handler that has a parameter of this type is called for nobody else.
 *
 * @param language the one that the portal shows this citizen; empty for a program
 */
public record Reader(Optional<String> language) {
    /** The portal adds it to each request that it passes on. */
    public static final String IDENTITY_HEADER = "Ciconia-Identity";

    static final String ATTRIBUTE = Reader.class.getName();

    /** For the handler of an exception, which also runs for those who were not admitted. */
    public static Optional<Reader> admittedBy(HttpServletRequest request) {
        return Optional.ofNullable((Reader) request.getAttribute(ATTRIBUTE));
    }
}
