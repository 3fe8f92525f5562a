package org.ciconia.web.admin;

/** Where a server that keeps an audit trail puts what its administrators do. */
public interface AuditLog {
    /** @param party empty if it concerns none */
    void record(String event, String party, String outcome);
}
