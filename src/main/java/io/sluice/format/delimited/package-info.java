/** Reads CSV and its relatives. */
@NullMarked
package io.sluice.format.delimited;

import org.jspecify.annotations.NullMarked;
