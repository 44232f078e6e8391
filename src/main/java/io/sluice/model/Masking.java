package io.sluice.model;

import java.util.LinkedHashSet;
import java.util.Set;

/** Takes the secrets in use out of text that others wrote, such as a driver's error. */
public final class Masking {
  public static final String MASK = "***";

  /** Shorter ones would mask ordinary words and numbers. */
  private static final int MIN_LENGTH = 6;

  /** Temporary keys rotate for as long as the service runs. */
  private static final int MAX_REMEMBERED = 256;

  private static final Set<String> secrets = new LinkedHashSet<>();

  private Masking() {}

  public static synchronized String remember(String secret) {
    if (secret.length() >= MIN_LENGTH) {
      secrets.remove(secret);
      secrets.add(secret);
      if (secrets.size() > MAX_REMEMBERED) {
        secrets.remove(secrets.iterator().next());
      }
    }
    return secret;
  }

  public static synchronized String apply(String text) {
    String masked = text;
    for (String secret : secrets) {
      masked = masked.replace(secret, MASK);
    }
    return masked;
  }
}
