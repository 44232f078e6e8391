/** Column types: checking, rewriting and inferring values, and naming columns. */
@NullMarked
package io.sluice.schema;

import org.jspecify.annotations.NullMarked;
