package io.sluice.flow;

import static io.sluice.model.SluiceException.Kind.BLOCKED;
import static io.sluice.model.SluiceException.Kind.OUTAGE;
import static io.sluice.model.SluiceException.Kind.REFUSED;

import io.sluice.model.Masking;
import io.sluice.model.SluiceException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.camel.util.ObjectHelper;
import org.springframework.transaction.TransactionSystemException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;
import software.amazon.awssdk.core.exception.SdkClientException;

/** The one place that decides which of the three kinds a failure is. */
public final class Failures {
  /** A lost connection, a cancelled or ended session, a conflict, or no room on the server. */
  private static final Pattern PASSING_STATE = Pattern.compile("(08|40|53|57).*");

  /** Redshift gives all of these the state XX000, so only their text tells them apart. */
  private static final Pattern PASSING_TEXT =
      Pattern.compile(
          "^(ERROR: )?(1023|1018)\\b|Serializable isolation violation|deadlock detected|Mandatory url is not present|S3ServiceException.*(Status 5\\d\\d|NoSuchKey|ExpiredToken)|S3CurlException",
          Pattern.DOTALL);

  private static final Pattern REJECTED_ROWS =
      Pattern.compile("Load into table .* failed|Spectrum Scan Error", Pattern.DOTALL);

  private static final Set<String> PASSING_S3_CODES =
      Set.of(
          "BadDigest",
          "InvalidDigest",
          "XAmzContentChecksumMismatch",
          "XAmzContentSHA256Mismatch",
          "IncompleteBody",
          "RequestTimeout",
          "ExpiredToken",
          "NoSuchKey");

  private static final String UNEXPECTED = "Unexpected failure: ";

  private Failures() {}

  /** The failure with its kind, and a message for people that holds no secret. */
  public static SluiceException sort(Throwable failure) {
    // From the deepest cause outwards: wrappers say less, and Spring's repeat the SQL.
    List<Throwable> causes = new ArrayList<>();
    ObjectHelper.createExceptionIterable(failure).forEach(causes::add);
    // A rollback fails when the connection is gone, and then hides the error that said why.
    Throwable hidden =
        find(causes, TransactionSystemException.class)
            .map(TransactionSystemException::getApplicationException)
            .orElse(null);
    if (hidden != null) {
      return sort(hidden);
    }
    return find(causes, SluiceException.class)
        .or(() -> find(causes, SQLException.class).map(Failures::sort))
        .or(() -> find(causes, AwsServiceException.class).map(Failures::sort))
        .or(() -> find(causes, SdkClientException.class).map(client -> sort(client, causes)))
        .or(() -> find(causes, IOException.class).map(Failures::sort))
        .map(sorted ->
            new SluiceException(
                sorted.kind(), Masking.apply(String.valueOf(sorted.getMessage())), failure))
        .orElseGet(() ->
            new SluiceException(BLOCKED, Masking.apply(UNEXPECTED + causes.getFirst()), failure));
  }

  /** Whether it is none that Sluice knows, so that its stack trace is worth showing. */
  public static boolean isUnexpected(SluiceException sorted) {
    return String.valueOf(sorted.getMessage()).startsWith(UNEXPECTED);
  }

  static boolean isRejectedCopy(SluiceException sorted) {
    return REJECTED_ROWS.matcher(String.valueOf(sorted.getMessage())).find();
  }

  private static SluiceException sort(SQLException failure) {
    String state = String.valueOf(failure.getSQLState());
    String text = String.valueOf(failure.getMessage()).strip().replaceAll("\\s+", " ");
    if (state.startsWith("28") || state.equals("3D000")) {
      return SluiceException.blocked(
          "The warehouse refused the login: " + text + ". Check warehouse.url, user and password.");
    }
    if (PASSING_STATE.matcher(state).matches()
        || PASSING_TEXT.matcher(text).find()
        || failure instanceof SQLTransientException
        || failure.getCause() instanceof IOException) {
      return SluiceException.outage("The warehouse did not finish: " + text);
    }
    if (REJECTED_ROWS.matcher(text).find()) {
      return new SluiceException(REFUSED, text, null);
    }
    return SluiceException.blocked(
        "The warehouse answered: "
            + text
            + (state.equals("42501")
                ? ". Run sluice validate --connect to see which grant is missing."
                : ""));
  }

  private static SluiceException sort(AwsServiceException failure) {
    String code =
        failure.awsErrorDetails() == null
            ? ""
            : String.valueOf(failure.awsErrorDetails().errorCode());
    String text = "AWS answered " + failure.statusCode() + " " + code + ": " + failure.getMessage();
    return failure.statusCode() >= 500
            || failure.isThrottlingException()
            || PASSING_S3_CODES.contains(code)
        ? SluiceException.outage(text)
        : SluiceException.blocked(text + ". Run sluice validate --connect to see what is missing.");
  }

  private static SluiceException sort(SdkClientException failure, List<Throwable> causes) {
    boolean network =
        find(causes, IOException.class).isPresent()
            || find(causes, ApiCallAttemptTimeoutException.class).isPresent();
    return new SluiceException(
        network ? OUTAGE : BLOCKED,
        (network ? "AWS cannot be reached: " : "AWS cannot be used: ") + failure.getMessage(),
        null);
  }

  private static SluiceException sort(IOException failure) {
    return failure instanceof AccessDeniedException
        ? SluiceException.blocked(
            "Permission denied: "
                + failure.getMessage()
                + ". Let the user that runs Sluice read and write there.")
        : SluiceException.outage("A file could not be read or written: " + failure);
  }

  private static <T> Optional<T> find(List<Throwable> causes, Class<T> type) {
    return causes.stream().filter(type::isInstance).map(type::cast).findFirst();
  }
}
