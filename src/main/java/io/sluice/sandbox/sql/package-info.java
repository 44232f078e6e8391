/** Turns Redshift's SQL into PostgreSQL's, and refuses what Redshift would refuse. */
@NullMarked
package io.sluice.sandbox.sql;

import org.jspecify.annotations.NullMarked;
