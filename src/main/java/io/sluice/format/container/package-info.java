/** Opens compressed files and archives as streams, down to the data files inside them. */
@NullMarked
package io.sluice.format.container;

import org.jspecify.annotations.NullMarked;
