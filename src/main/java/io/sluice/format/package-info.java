/** Turns the bytes of a file into blocks of records. */
@NullMarked
package io.sluice.format;

import org.jspecify.annotations.NullMarked;
