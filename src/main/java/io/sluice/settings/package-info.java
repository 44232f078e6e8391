/** Reads settings, so that each package declares and checks its own. */
@NullMarked
package io.sluice.settings;

import org.jspecify.annotations.NullMarked;
