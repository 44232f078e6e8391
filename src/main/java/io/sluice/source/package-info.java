/** Where files come from: when they are finished, how they are claimed, and where they end. */
@NullMarked
package io.sluice.source;

import org.jspecify.annotations.NullMarked;
