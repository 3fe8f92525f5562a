package org.ciconia.web.admin;

import java.util.Map;
import java.util.function.Supplier;

/** A metric with one value for each party, by name. It is measured at each scrape. */
public record PartyGauge(String name, Supplier<Map<String, Long>> values) {}
