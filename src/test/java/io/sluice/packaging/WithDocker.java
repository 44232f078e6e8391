package io.sluice.packaging;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Marks tests that start containers. They run only when asked for, so no build looks for Docker.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(
    named = "containers",
    matches = "true",
    disabledReason =
        "It needs a Docker engine. Where there is one, pass -Dcontainers; see docs/testing.md.")
@interface WithDocker {}
