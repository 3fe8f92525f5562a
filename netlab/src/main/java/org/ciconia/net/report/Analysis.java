package org.ciconia.net.report;

import java.util.List;
import java.util.Map;

/** What one kind of run has to say. */
public interface Analysis {
    String headline();

    /** The figures for programs. One that was not measured is NaN. */
    Map<String, Double> summary();

    default List<Diagnosis> diagnoses() {
        return List.of();
    }

    List<Table> tables();

    default List<Chart> charts() {
        return List.of();
    }
}
