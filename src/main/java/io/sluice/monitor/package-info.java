/** What an operator sees and presses: the web port, the MBeans, metrics, health and alerts. */
@NullMarked
package io.sluice.monitor;

import org.jspecify.annotations.NullMarked;
