package io.sluice.monitor;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Asks everyone but the probes for the login. A browser adds the login to requests that other sites
 * cause too, so Jolokia takes only those of its own origin.
 */
final class Doorkeeper extends HttpFilter {
  private static final long serialVersionUID = 1L;
  private static final Set<String> PROBES = Set.of(Site.LIVE, Site.READY);
  private static final Pattern READING = Pattern.compile("/?|/(read|list|search|version)(/.*)?");
  private static final String POLICY =
      "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; frame-ancestors 'none'";

  private final transient Login login;

  Doorkeeper(Login login) {
    this.login = login;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String path = request.getServletPath();
    response.setHeader("Content-Security-Policy", POLICY);
    response.setHeader("X-Content-Type-Options", "nosniff");
    // The names of Hawtio's scripts change with their content.
    response.setHeader(
        "Cache-Control",
        request.getRequestURI().startsWith("/hawtio/static/")
            ? "private, max-age=86400"
            : "no-store");
    if (!PROBES.contains(path) && !login.accepts(request.getHeader("Authorization"))) {
      response.setHeader("WWW-Authenticate", "Basic realm=\"Sluice\", charset=\"UTF-8\"");
      Reply.text(401, "Log in. Sluice's log says at each start where the password is.")
          .writeTo(response);
    } else if (path.equals(Site.JOLOKIA) && !isSameOrigin(request)) {
      Reply.text(403, "Jolokia takes no calls from other sites.").writeTo(response);
    } else if (path.equals(Site.JOLOKIA)
        && !request.getMethod().equals("POST")
        && !onlyReads(request)) {
      Reply.text(403, "Send this call as a POST.").writeTo(response);
    } else {
      chain.doFilter(request, response);
    }
  }

  private static boolean isSameOrigin(HttpServletRequest request) {
    // Browsers send this over HTTPS and to loopback. It is right even if a proxy rewrites Host.
    String site = request.getHeader("Sec-Fetch-Site");
    if (site != null) {
      return site.equals("same-origin") || site.equals("none");
    }
    String origin = request.getHeader("Origin");
    return origin == null
        || origin.replaceFirst("^https?://", "").equals(request.getHeader("Host"));
  }

  /** A GET may come with no origin. Jolokia's p replaces the path, and callback makes a script. */
  private static boolean onlyReads(HttpServletRequest request) {
    return READING.matcher(requireNonNullElse(request.getPathInfo(), "")).matches()
        && request.getParameter("p") == null
        && request.getParameter("callback") == null;
  }
}
