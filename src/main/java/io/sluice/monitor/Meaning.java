package io.sluice.monitor;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** What a JMX console shows beside an attribute or an operation, and its parameters' names. */
@Retention(RetentionPolicy.RUNTIME)
@interface Meaning {
  String value();

  String[] parameters() default {};
}
