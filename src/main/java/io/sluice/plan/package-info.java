/** Checks a batch of files against a table and writes it to parts. */
@NullMarked
package io.sluice.plan;

import org.jspecify.annotations.NullMarked;
