/** Decides from a file's head or footer whether COPY can safely load it unchanged, and how. */
@NullMarked
package io.sluice.plan.asis;

import org.jspecify.annotations.NullMarked;
