/** All SQL text, and what Sluice reads from Redshift: the catalog, the ledger and load errors. */
@NullMarked
package io.sluice.warehouse;

import org.jspecify.annotations.NullMarked;
