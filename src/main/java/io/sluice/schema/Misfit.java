package io.sluice.schema;

/**
 * Why a value or a record cannot be loaded.
 *
 * @param cause a short, stable code in kebab case
 * @param fix the setting, SQL or edit that mends it
 */
public record Misfit(String cause, String reason, String fix) {
  public static final String TOO_LONG = "too-long";
}
