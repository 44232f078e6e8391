/** Sizes, writes and compresses the parts that COPY reads. */
@NullMarked
package io.sluice.parts;

import org.jspecify.annotations.NullMarked;
