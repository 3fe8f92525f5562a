package org.ciconia.web.store;

import org.flywaydb.core.Flyway;

/** Can stop a server's start before its database is changed. It is made before the database is opened. */
public interface DatabaseGuard {
    void beforeMigrating(Flyway flyway);

    void afterMigrating();
}
