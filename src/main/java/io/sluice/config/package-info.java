/** Reads the YAML, and composes the settings that each package owns. */
@NullMarked
package io.sluice.config;

import org.jspecify.annotations.NullMarked;
