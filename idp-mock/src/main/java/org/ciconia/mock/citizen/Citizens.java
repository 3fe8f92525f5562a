package org.ciconia.mock.citizen;

import java.util.List;

/** Everyone in the citizens file. */
public record Citizens(List<Citizen> all) {}
