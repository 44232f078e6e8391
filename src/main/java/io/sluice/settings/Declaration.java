package io.sluice.settings;

import java.util.List;
import java.util.Map;

/**
 * A setting as its reader declares it. The reference and the JSON Schema are made from these.
 *
 * @param path its keys from the root; {@link #ANY_NAME} stands for a name that the user chooses
 * @param fallback its default as a user would write it, or empty
 */
public record Declaration(
    List<String> path, Map<String, Object> schema, String fallback, String description) {
  public static final String ANY_NAME = "NAME";
}
