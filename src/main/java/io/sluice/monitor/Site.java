package io.sluice.monitor;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.camel.util.function.Suppliers;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** What the web port serves at which path. Each part is built when it is first asked for. */
final class Site {
  static final String LIVE = "/health/live";
  static final String READY = "/health/ready";
  static final String JOLOKIA = "/hawtio/jolokia";

  private Site() {}

  static Handler of(Board board, Health health, Login login) {
    Supplier<StatusPage> page = Suppliers.memorize(() -> new StatusPage(board));
    Supplier<Metrics> metrics = Suppliers.memorize(() -> new Metrics(board));
    ServletContextHandler site = new ServletContextHandler("/");
    site.addFilter(new Doorkeeper(login), "/*", EnumSet.of(DispatcherType.REQUEST));
    site.addServlet(new Get(request -> page.get().render()), "");
    site.addServlet(new Get(request -> metrics.get().scrape()), "/metrics");
    site.addServlet(new Get(request -> health.live()), LIVE);
    site.addServlet(new Get(request -> health.ready()), READY);
    site.addServlet(
        new Get(request -> Hawtio.file(requireNonNullElse(request.getPathInfo(), "/"))),
        "/hawtio/*");
    site.addServlet(Jolokia.class, JOLOKIA + "/*").setInitParameters(Jolokia.SETTINGS);
    site.setErrorHandler(Site::tellOnlyTheStatus);
    return site;
  }

  private static final class Get extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private final transient Function<HttpServletRequest, Reply> answer;

    Get(Function<HttpServletRequest, Reply> answer) {
      this.answer = answer;
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      answer.apply(request).writeTo(response);
    }
  }

  /** The usual error page repeats a failure's message, even to someone who has not logged in. */
  private static boolean tellOnlyTheStatus(Request request, Response response, Callback done) {
    response.getHeaders().put("Content-Type", "text/plain");
    Content.Sink.write(response, true, HttpStatus.getMessage(response.getStatus()) + "\n", done);
    return true;
  }
}
