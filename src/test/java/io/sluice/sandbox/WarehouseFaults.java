package io.sluice.sandbox;

import io.sluice.sandbox.copy.BadData;
import io.sluice.sandbox.redshift.Interceptor;
import io.sluice.sandbox.sql.SqlError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Faults of the warehouse. A statement is matched by a regular expression, found anywhere in it,
 * ignoring case, with a dot matching line ends. An object is matched by text that its URL contains.
 */
public final class WarehouseFaults {
  private record Row(String url, long line) {}

  /** What a connection is doing. */
  private static final class Activity {
    final List<String> transaction = new ArrayList<>();
    volatile long idleSince = System.nanoTime();
    volatile boolean busy;
  }

  private final Rules<String, BiFunction<Socket, String, String>> before = new Rules<>();
  private final Rules<String, Consumer<Socket>> after = new Rules<>();
  private final Rules<List<String>, Consumer<Socket>> afterCommit = new Rules<>();
  private final Rules<String, String> skips = new Rules<>();
  private final Rules<Row, Runnable> rows = new Rules<>();
  private final Rules<Socket, Consumer<Socket>> connections = new Rules<>();
  private final Rules<Duration, Consumer<Socket>> idlers = new Rules<>();
  private final List<List<String>> recordings = new CopyOnWriteArrayList<>();
  private final Map<Socket, Activity> sessions = new ConcurrentHashMap<>();

  /** A live list of every statement, as it was sent, from now until {@link #clear}. */
  public List<String> recordStatements() {
    List<String> statements = new CopyOnWriteArrayList<>();
    recordings.add(statements);
    return statements;
  }

  /** Fails the statement instead of running it, which aborts its transaction. */
  public Injected fail(String statement, String sqlState, String message) {
    return before.add(
        matching(statement),
        (client, sql) -> {
          throw new SqlError(sqlState, message);
        });
  }

  /** Fails the statement with error 1023. */
  public Injected conflict(String statement) {
    return before.add(
        matching(statement),
        (client, sql) -> {
          throw SqlError.conflict();
        });
  }

  public Injected rewrite(String statement, UnaryOperator<String> change) {
    return before.add(matching(statement), (client, sql) -> change.apply(sql));
  }

  /** Holds the statement back until cleared. Meanwhile its session shows as idle. */
  public Injected pause(String statement) {
    Injected fault = new Injected();
    return before.add(
        matching(statement),
        (client, sql) -> {
          fault.awaitCleared();
          return sql;
        },
        fault);
  }

  /** Holds a COPY at a row of the object until cleared. Meanwhile it shows as running. */
  public Injected pauseDuringCopy(String url) {
    Injected fault = new Injected();
    return rows.add(row -> row.url().contains(url), fault::awaitCleared, fault);
  }

  /** Cuts the client's connection as the statement starts; the server carries on with it. */
  public Injected cutDuring(String statement) {
    return before.add(
        matching(statement),
        (client, sql) -> {
          cut(client);
          return sql;
        });
  }

  /** Runs the statement, then cuts the connection instead of answering. */
  public Injected cutAfter(String statement) {
    return after.add(matching(statement), WarehouseFaults::cut);
  }

  /**
   * Commits a transaction that ran the statement, then cuts the connection instead of answering.
   */
  public Injected dropCommitReply(String statement) {
    Predicate<String> matches = matching(statement);
    return afterCommit.add(ran -> ran.stream().anyMatch(matches), WarehouseFaults::cut);
  }

  /** COPY silently leaves out the object. */
  public Injected skipManifestEntry(String url) {
    return skips.add(object -> object.contains(url), url);
  }

  /** COPY fails on this line of the object, and logs error 1204. */
  public Injected rejectRow(String url, long line) {
    return rows.add(
        row -> row.line() == line && row.url().contains(url),
        () -> {
          throw new BadData(1204, "String length exceeds DDL length");
        });
  }

  /** Until cleared, closes each session that has been idle for this long. */
  public Injected closeIdleSessions(Duration limit) {
    Injected fault = idlers.add(idle -> idle.compareTo(limit) >= 0, WarehouseFaults::cut).always();
    watchIdlers(fault);
    return fault;
  }

  /** Until cleared, hangs up on each new connection. */
  public Injected refuseConnections() {
    return connections.add(client -> true, WarehouseFaults::cut).always();
  }

  /** Cuts every connection now, and says how many there were. */
  public int cutConnections() {
    List<Socket> open = sessions.keySet().stream().filter(client -> !client.isClosed()).toList();
    open.forEach(WarehouseFaults::cut);
    return open.size();
  }

  public void clear() {
    List.of(before, after, afterCommit, skips, rows, connections, idlers).forEach(Rules::clear);
    recordings.clear();
  }

  Interceptor interceptor() {
    return new Watcher();
  }

  private void watchIdlers(Injected fault) {
    sessions.forEach((client, activity) -> {
      if (!activity.busy && !client.isClosed()) {
        idlers
            .fire(Duration.ofNanos(System.nanoTime() - activity.idleSince))
            .ifPresent(action -> action.accept(client));
      }
    });
    if (!fault.isCleared()) {
      CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS)
          .execute(() -> watchIdlers(fault));
    }
  }

  private static Predicate<String> matching(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL).asPredicate();
  }

  private static void cut(Socket client) {
    try {
      client.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class Watcher extends Interceptor {
    @Override
    public void connected(Socket client) {
      sessions.keySet().removeIf(Socket::isClosed);
      sessions.put(client, new Activity());
      connections.fire(client).ifPresent(action -> action.accept(client));
    }

    @Override
    public String beforeStatement(Socket client, String sql) {
      recordings.forEach(statements -> statements.add(sql));
      Activity activity = sessions.getOrDefault(client, new Activity());
      activity.busy = true;
      if (sql.regionMatches(true, 0, "BEGIN", 0, 5) || !activity.transaction.isEmpty()) {
        activity.transaction.add(sql);
      }
      return before.fire(sql).map(action -> action.apply(client, sql)).orElse(sql);
    }

    @Override
    public void afterStatement(Socket client, String sql, boolean succeeded) {
      Activity activity = sessions.getOrDefault(client, new Activity());
      activity.idleSince = System.nanoTime();
      activity.busy = false;
      boolean commit = sql.equalsIgnoreCase("COMMIT");
      if (succeeded) {
        after.fire(sql).ifPresent(action -> action.accept(client));
      }
      if (succeeded && commit) {
        afterCommit.fire(activity.transaction).ifPresent(action -> action.accept(client));
      }
      if (commit || !succeeded || sql.equalsIgnoreCase("ROLLBACK")) {
        activity.transaction.clear();
      }
    }

    @Override
    public boolean reads(String url) {
      return skips.fire(url).isEmpty();
    }

    @Override
    public void beforeRow(String url, long line) {
      rows.fire(new Row(url, line)).ifPresent(Runnable::run);
    }
  }
}
