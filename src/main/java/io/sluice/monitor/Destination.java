package io.sluice.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sluice.config.AlertSettings;
import io.sluice.model.Masking;
import io.sluice.model.SluiceException;
import io.sluice.settings.Units;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Producer;
import org.apache.camel.component.http.HttpComponent;
import org.apache.camel.component.http.HttpEndpoint;
import org.apache.camel.http.base.HttpOperationFailedException;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.util.ObjectHelper;
import org.apache.camel.util.StringHelper;
import org.apache.camel.util.URISupport;
import org.jspecify.annotations.Nullable;

/**
 * An alert's endpoint. A webhook's URL is its password, so the endpoint is made for one send and
 * never registered with Camel, which would show it in JMX; and no failure's own text is repeated.
 */
final class Destination {
  private static final Set<String> WEB = Set.of("http", "https");
  private static final ExecutorService SENDERS = Threads.named(Alerts.THREADS);

  private final CamelContext camel;
  private final AlertSettings settings;

  Destination(CamelContext camel, AlertSettings settings) {
    this.camel = camel;
    this.settings = settings;
  }

  /** Refuses at the start a URI that could never work. */
  void check() {
    try {
      String scheme = scheme(uri());
      if (!WEB.contains(scheme)) {
        component(scheme);
      }
    } catch (SluiceException e) {
      if (e.kind() != SluiceException.Kind.OUTAGE) {
        throw e;
      }
    }
  }

  /** Returns why it failed, if it did. */
  Optional<String> send(Message event) throws InterruptedException {
    Deque<Object> opened = new ConcurrentLinkedDeque<>();
    Future<?> sending = SENDERS.submit(() -> deliver(event, opened));
    try {
      sending.get(settings.timeout().toMillis(), TimeUnit.MILLISECONDS);
      return Optional.empty();
    } catch (TimeoutException e) {
      return Optional.of("no answer within " + Units.duration(settings.timeout()));
    } catch (ExecutionException e) {
      return Optional.of(describe(e));
    } finally {
      sending.cancel(true);
      // An interrupt does not end a read from a socket; closing its client does.
      SENDERS.execute(() -> ServiceHelper.stopAndShutdownServices(opened));
    }
  }

  private Exchange deliver(Message event, Deque<Object> opened) throws Exception {
    String uri = uri();
    Component component =
        WEB.contains(scheme(uri)) ? start(webClient(), opened) : component(scheme(uri));
    Endpoint endpoint = start(requireNonNull(component.createEndpoint(uri)), opened);
    Producer producer = start(endpoint.createProducer(), opened);
    Exchange exchange = endpoint.createExchange();
    exchange.getMessage().setBody(event.getBody(String.class));
    exchange.getMessage().getHeaders().putAll(event.getHeaders());
    exchange.getMessage().removeHeaders("Camel*");
    if (endpoint instanceof HttpEndpoint web) {
      // Camel would choose GET for a URL with a query.
      exchange.getMessage().setHeader(Exchange.HTTP_METHOD, "POST");
      exchange.getMessage().setHeader(Exchange.HTTP_RAW_QUERY, queryAsWritten(uri, web));
    }
    producer.process(exchange);
    if (exchange.getException() != null) {
      throw exchange.getException();
    }
    return exchange;
  }

  /**
   * The query without Camel's own options. Camel's copy has + for %2B, which breaks a signature.
   */
  private static @Nullable String queryAsWritten(String uri, HttpEndpoint web)
      throws URISyntaxException {
    Set<String> passedOn = URISupport.parseParameters(web.getHttpUri()).keySet();
    return passedOn.isEmpty()
        ? null
        : Stream.of(StringHelper.after(uri, "?").split("&"))
            .filter(pair ->
                passedOn.contains(URLDecoder.decode(StringHelper.before(pair, "=", pair), UTF_8)))
            .collect(joining("&"));
  }

  private static <T> T start(T service, Deque<Object> opened) {
    opened.push(service);
    ServiceHelper.startService(service);
    return service;
  }

  /** One of its own, so that no alert waits for another's connections. */
  private Component webClient() {
    HttpComponent http = new HttpComponent();
    http.setCamelContext(camel);
    http.setConnectTimeout(settings.timeout().multipliedBy(2).toMillis());
    http.setResponseTimeout(settings.timeout().multipliedBy(2).toMillis());
    http.setAutomaticRetriesDisabled(true);
    // A redirect turns the POST into a GET, which would lose the event and answer 200.
    http.setRedirectHandlingDisabled(true);
    return http;
  }

  private Component component(String scheme) {
    Component component = scheme.matches("[a-z][a-z0-9+-]*") ? camel.getComponent(scheme) : null;
    if (component == null) {
      throw SluiceException.blocked(
          "alerts."
              + settings.name()
              + ".to does not start with the scheme of a Camel component that is installed, such as https: or file:. Correct it, or add the component's jars to lib/runtime.");
    }
    return component;
  }

  /** A component's warning may hold a part of the URI, so the mask learns each piece. */
  private String uri() {
    String uri = settings.to().reveal().strip();
    if (uri.contains("://")) {
      Stream.of(StringHelper.after(uri, "://").split("[?&]"))
          .filter(piece -> piece.matches(".*[/=@].+"))
          .forEach(Masking::remember);
    }
    return uri;
  }

  private static String scheme(String uri) {
    return StringHelper.before(uri, ":", "");
  }

  private static String describe(ExecutionException failure) {
    HttpOperationFailedException answer =
        ObjectHelper.getException(HttpOperationFailedException.class, failure);
    if (answer != null) {
      return "the server answered " + answer.getStatusCode();
    }
    Throwable deepest = ObjectHelper.createExceptionIterable(failure).iterator().next();
    return deepest instanceof SluiceException own
        ? String.valueOf(own.getMessage())
        : "the send failed with " + deepest.getClass().getSimpleName();
  }
}
