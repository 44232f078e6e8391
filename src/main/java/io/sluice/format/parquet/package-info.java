/** Reads Parquet a page at a time, so that memory does not grow with a row group. */
@NullMarked
package io.sluice.format.parquet;

import org.jspecify.annotations.NullMarked;
