/** Start-up, the state of each feed, and the beans that the routes call. */
@NullMarked
package io.sluice.flow;

import org.jspecify.annotations.NullMarked;
