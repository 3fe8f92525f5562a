package org.ciconia.loadtest.workload;

/** Hands out scripts. */
public interface Workload {
    Script next();
}
