package io.sluice.sandbox.redshift;

import io.sluice.sandbox.copy.ObjectStore;
import io.sluice.sandbox.sql.Names;

/** What all sessions share. */
record Cluster(
    int postgresPort,
    boolean serverless,
    Names names,
    ObjectStore objects,
    LoadLog log,
    Interceptor interceptor) {}
