/** Reads COPY's options, objects, rows and values as Redshift documents them. */
@NullMarked
package io.sluice.sandbox.copy;

import org.jspecify.annotations.NullMarked;
