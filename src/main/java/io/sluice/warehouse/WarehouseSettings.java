package io.sluice.warehouse;

import io.sluice.model.Masking;
import io.sluice.model.TableName;
import io.sluice.settings.Form;
import io.sluice.settings.Secret;
import io.sluice.settings.Section;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** How to reach Redshift, and how Redshift reaches S3. */
public record WarehouseSettings(
    String url,
    Optional<String> user,
    Optional<Secret> password,
    Optional<String> iamRole,
    Optional<String> region,
    int slices,
    String ledgerSchema,
    Duration gateTimeout,
    Duration statementTimeout) {
  public static final int DEFAULT_SLICES = 8;
  public static final Form<Integer> SLICES = Form.whole(1, 8192);

  private static final String ROLE_ARN = "arn:aws[\\w-]*:iam::\\d{12}:role/[\\w+=.@/-]+";
  private static final Pattern REGION_IN_URL =
      Pattern.compile("[.:]([a-z]{2}(?:-[a-z]+)+-\\d)(?:\\.redshift|/)");
  private static final Pattern SECRET_IN_URL =
      Pattern.compile("(?i)[?&;]\\w*(?:password|pwd|secret|token)\\w*=([^&;]+)");

  public static WarehouseSettings read(Section section) {
    String url =
        section
            .required(
                "url",
                Form.parsed(WarehouseSettings::url),
                "The JDBC URL: `jdbc:redshift://HOST:5439/DATABASE` or `jdbc:redshift:iam://…`.")
            .orElse("");
    return new WarehouseSettings(
        url,
        section.optional("user", Form.TEXT, "The database user; an IAM URL needs none."),
        section.optional("password", Secret.FORM, "The user's password."),
        section.optional(
            "iamRole",
            Form.parsed(WarehouseSettings::role),
            "The role with which COPY reads S3: `default`, `SESSION`, an ARN, or a chain of ARNs joined by commas. Without it, COPY gets Sluice's own AWS keys."),
        section
            .optional(
                "region",
                Form.TEXT,
                "The warehouse's region, where its URL does not show it. COPY names the bucket's region only if the two differ.")
            .or(() ->
                REGION_IN_URL.matcher(url).results().map(found -> found.group(1)).findFirst()),
        section.get(
            "slices",
            SLICES,
            DEFAULT_SLICES,
            "The slices to cut parts for where STV_SLICES cannot be read, as on Serverless."),
        section.get(
            "ledgerSchema",
            Form.parsed(name -> new TableName(name, "ledger").schema()),
            "sluice",
            "The schema of the ledger and the gate tables. All instances that load a table must use the same one."),
        section.get(
            "gateTimeout",
            Form.DURATION,
            Duration.ofMinutes(5),
            "How long another instance may hold a table's gate without running a statement before its session is ended."),
        section.get(
            "statementTimeout",
            Form.DURATION,
            Duration.ofDays(3),
            "How long to wait for the answer to one statement of a load, such as COPY."));
  }

  /** The URL without its options, which may hold secrets. */
  public String address() {
    return url.split("[?;]", 2)[0];
  }

  static void maskSecretsIn(String url) {
    SECRET_IN_URL.matcher(url).results().forEach(secret -> Masking.remember(secret.group(1)));
  }

  private static String url(String text) {
    if (!text.matches("jdbc:redshift:(iam:)?//.+")) {
      throw new IllegalArgumentException("expected jdbc:redshift://HOST:5439/DATABASE");
    }
    maskSecretsIn(text);
    return text;
  }

  private static String role(String text) {
    String role = text.replace(" ", "");
    if (!role.matches("(?i:default|session)|" + ROLE_ARN + "(," + ROLE_ARN + ")*")) {
      throw new IllegalArgumentException(
          "expected default, SESSION or arn:aws:iam::ACCOUNT:role/NAME");
    }
    return role;
  }

  @Override
  public String toString() {
    return address();
  }
}
