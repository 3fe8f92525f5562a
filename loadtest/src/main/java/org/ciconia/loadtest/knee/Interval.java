package org.ciconia.loadtest.knee;

/** A rate and its 95% interval. */
public record Interval(double rate, double low, double high) {}
