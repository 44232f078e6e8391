/** Reads JSON Lines and JSON arrays as records whose keys name their columns. */
@NullMarked
package io.sluice.format.json;

import org.jspecify.annotations.NullMarked;
