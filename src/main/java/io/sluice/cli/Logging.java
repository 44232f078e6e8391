package io.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import io.sluice.model.Masking;
import io.sluice.monitor.Alerts;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sets up the log on standard error. Every line passes the mask, whoever wrote it and at whatever
 * level. Commands print their own results, so only the service logs events.
 */
public final class Logging extends ContextAwareBase implements Configurator {
  private static final String LEVEL_VARIABLE = "SLUICE_LOG_LEVEL";

  /**
   * These log bytes on the wire, where a secret may be encoded or cut in two and escape the mask.
   */
  private static final List<String> WIRE =
      List.of(
          "org.apache.http",
          "org.apache.hc",
          "org.apache.camel.component.http",
          "org.apache.sshd",
          "org.eclipse.jetty",
          "software.amazon.awssdk");

  /** These log each retry of an outage, which Sluice reports once. */
  private static final List<String> REPEATING =
      List.of("com.zaxxer.hikari", "org.apache.camel.spring.spi", "org.springframework");

  private static volatile boolean asJson;

  @Override
  public ExecutionStatus configure(LoggerContext context) {
    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setCharset(UTF_8);
    encoder.setLayout(
        new LayoutBase<>() {
          @Override
          public String doLayout(ILoggingEvent event) {
            return line(event);
          }
        });
    ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
    console.setContext(context);
    console.setTarget("System.err");
    console.setEncoder(encoder);
    console.start();

    Level level = Level.toLevel(System.getenv(LEVEL_VARIABLE), Level.WARN);
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(console);
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(level);
    WIRE.forEach(name -> context.getLogger(name).setLevel(Level.WARN));
    if (level.isGreaterOrEqual(Level.INFO)) {
      REPEATING.forEach(name -> context.getLogger(name).setLevel(Level.OFF));
      context.getLogger("io.sluice.events").setLevel(Level.OFF);
    }
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  public static void forService(boolean json) {
    asJson = json;
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    Level level = Level.toLevel(System.getenv(LEVEL_VARIABLE), Level.INFO);
    // Users' own routes log under their file's or their route's name.
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(level);
    context.getLogger("io.sluice.events").setLevel(level);
    if (System.getenv(LEVEL_VARIABLE) == null) {
      Stream.of("org", "com", "io", "software")
          .forEach(library -> context.getLogger(library).setLevel(Level.WARN));
      context.getLogger("io.sluice").setLevel(level);
    }
  }

  private static String line(ILoggingEvent event) {
    // Camel's debug lines have an alert's URI decoded and in pieces, which would escape the mask.
    if (!event.getLevel().isGreaterOrEqual(Level.INFO)
        && event.getThreadName().startsWith(Alerts.THREADS)) {
      return "";
    }
    String message = Masking.apply(String.valueOf(event.getFormattedMessage()));
    String trace =
        event.getThrowableProxy() == null
            ? ""
            : Masking.apply(ThrowableProxyUtil.asString(event.getThrowableProxy()));
    String time = event.getInstant().truncatedTo(ChronoUnit.MILLIS).toString();
    String feed = event.getMDCPropertyMap().get("feed");
    String load = event.getMDCPropertyMap().get("load");
    if (asJson) {
      return Json.line(
              Json.object(
                  "time",
                  time,
                  "level",
                  event.getLevel().toString(),
                  "logger",
                  event.getLoggerName(),
                  "feed",
                  feed,
                  "load",
                  load,
                  "message",
                  message,
                  "trace",
                  trace.isEmpty() ? null : trace))
          + "\n";
    }
    return "%s %-5s %s%s\n%s"
        .formatted(
            time,
            event.getLevel(),
            load == null ? "" : "[" + feed + " " + load + "] ",
            message,
            trace);
  }
}
