/** Embedded PostgreSQL behind an adapter that speaks to clients as Redshift does. */
@NullMarked
package io.sluice.sandbox.redshift;

import org.jspecify.annotations.NullMarked;
