/** Deliveries, names, faults and reports: the words that every other package uses. */
@NullMarked
package io.sluice.model;

import org.jspecify.annotations.NullMarked;
