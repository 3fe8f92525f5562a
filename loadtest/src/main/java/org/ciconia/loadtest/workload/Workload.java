package org.ciconia.loadtest.workload;

/** Makes the script for each new virtual user. */
public interface Workload {
    Script next();
}
