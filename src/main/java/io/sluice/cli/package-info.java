/** The command line: one class a command. */
@NullMarked
package io.sluice.cli;

import org.jspecify.annotations.NullMarked;
