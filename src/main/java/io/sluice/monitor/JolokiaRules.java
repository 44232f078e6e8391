package io.sluice.monitor;

import java.util.Set;
import java.util.regex.Pattern;
import javax.management.ObjectName;
import org.jolokia.server.core.service.api.Restrictor;
import org.jolokia.server.core.util.HttpMethod;
import org.jolokia.server.core.util.RequestType;
import org.jspecify.annotations.Nullable;

/**
 * What the web login may do over JMX. Operations are allowed by name, since Camel has others that
 * run any expression, change routes, or show messages and resolved placeholders.
 */
final class JolokiaRules implements Restrictor {
  private static final String CAMEL = "org.apache.camel";
  private static final Set<String> DOMAINS =
      Set.of(FeedBeans.DOMAIN, CAMEL, "java.lang", "java.nio");

  /** A password may be given to the JVM with -D. */
  private static final Set<String> COMMAND_LINE = Set.of("SystemProperties", "InputArguments");

  private static final Pattern CAMEL_READING =
      Pattern.compile(
          "dumpRoutes?As(Xml|Yaml)\\(\\)|(dump\\w*StatsAs\\w+|browse|listEndpoints|listRestServices|endpointStatistics|extendedInformation|isUpdateRouteEnabled|reset)(\\(.*)?");
  private static final Pattern ROUTE_CONTROL = Pattern.compile("(start|stop)(\\(.*)?");
  private static final Pattern THREAD_READING =
      Pattern.compile("(dumpAllThreads|getThreadInfo|findDeadlockedThreads)(\\(.*)?");

  @Override
  public boolean isObjectNameHidden(ObjectName name) {
    // A traced message may be a COPY statement with keys in it.
    return !DOMAINS.contains(name.getDomain()) || "tracer".equals(name.getKeyProperty("type"));
  }

  @Override
  public boolean isAttributeReadAllowed(ObjectName name, @Nullable String attribute) {
    return !isObjectNameHidden(name) && !COMMAND_LINE.contains(String.valueOf(attribute));
  }

  @Override
  public boolean isOperationAllowed(ObjectName name, String operation) {
    return !isObjectNameHidden(name)
        && switch (name.getDomain()) {
          case FeedBeans.DOMAIN -> true;
          case CAMEL ->
              CAMEL_READING.matcher(operation).matches()
                  || ("routes".equals(name.getKeyProperty("type"))
                      && ROUTE_CONTROL.matcher(operation).matches());
          default -> THREAD_READING.matcher(operation).matches();
        };
  }

  @Override
  public boolean isAttributeWriteAllowed(ObjectName name, String attribute) {
    return false;
  }

  @Override
  public boolean isTypeAllowed(RequestType type) {
    return type != RequestType.WRITE && type != RequestType.NOTIFICATION;
  }

  // The doorkeeper, which sees the whole request, has decided the last three.

  @Override
  public boolean isHttpMethodAllowed(HttpMethod method) {
    return true;
  }

  @Override
  public boolean isRemoteAccessAllowed(String... hosts) {
    return true;
  }

  @Override
  public boolean isOriginAllowed(@Nullable String origin, boolean onlyIfStrict) {
    return true;
  }

  @Override
  public boolean ignoreScheme() {
    return true;
  }
}
