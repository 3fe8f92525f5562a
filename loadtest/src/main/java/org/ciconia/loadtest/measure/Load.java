package org.ciconia.loadtest.measure;

/** Random arrivals at a mean rate a second, for a time. */
public record Load(Phase phase, Mix mix, double rate, double seconds) {}
