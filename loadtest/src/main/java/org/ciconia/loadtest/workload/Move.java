package org.ciconia.loadtest.workload;

/** What a virtual citizen does after seeing an answer. */
public sealed interface Move {
    record Go(Call call) implements Move {}

    record Succeed() implements Move {}

    record Fail(String cause) implements Move {}
}
