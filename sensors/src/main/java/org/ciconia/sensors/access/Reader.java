package org.ciconia.sensors.access;

import java.util.Optional;

/**
 * Someone who may read. A handler that has a parameter of this type is called for nobody else.
 *
 * @param language the one that the portal shows this citizen; empty for a program
 */
public record Reader(Optional<String> language) {}
