package io.sluice.flow;

import static java.util.Objects.requireNonNullElse;

import io.sluice.config.Config;
import io.sluice.config.FeedSettings;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import io.sluice.warehouse.Catalog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A service on a shared sandbox, started once, to which each test adds feeds of its own. */
public final class Rig {
  private static final Map<Sandbox.Kind, Rig> RIGS = new EnumMap<>(Sandbox.Kind.class);
  private static final AtomicInteger FEEDS = new AtomicInteger();

  final Sandbox sandbox;
  final Path folder;
  final Service service;
  final List<LoadResult> results = new CopyOnWriteArrayList<>();

  private Rig(Sandbox sandbox) throws IOException {
    this.sandbox = sandbox;
    this.folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "rig");
    this.service =
        Service.start(
            Config.read(Files.writeString(folder.resolve("sluice.yaml"), sandbox.configYaml()))
                .setup(),
            Service.Life.ONE_COMMAND);
    service.onLoad(results::add);
  }

  public static synchronized Rig on(Sandbox.Kind kind) {
    return RIGS.computeIfAbsent(
        kind,
        absent -> {
          try {
            return new Rig(Sandboxes.of(kind));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** A feed on the provisioned sandbox. In its settings, {@code $T} stands for its table. */
  public static TestFeed feed(String settings) {
    return on(Sandbox.Kind.PROVISIONED).newFeed(settings);
  }

  public TestFeed newFeed(String settings) {
    String name = "feed" + FEEDS.incrementAndGet();
    return newFeed(name, "flow." + name, settings);
  }

  public TestFeed newFeed(String name, String table, String settings) {
    try {
      Path inbox = Files.createDirectories(folder.resolve(name));
      String yaml =
          "feeds:\n  %s: { from: %s, table: %s, %s }\n"
              .formatted(name, name, table, settings.replace("$T", table));
      FeedSettings read =
          Config.read(Files.writeString(folder.resolve(name + ".yaml"), yaml))
              .feeds(List.of())
              .working()
              .get(0);
      new Catalog(service.connections().warehouse()).ensureSchema(read.table().schema());
      return new TestFeed(this, service.open(read), inbox, table);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a statement on a connection of its own; a row is its values joined by bars. */
  public static List<String> query(Sandbox sandbox, String sql) {
    try (Connection connection =
            DriverManager.getConnection(sandbox.jdbcUrl(), sandbox.user(), sandbox.password());
        Statement statement = connection.createStatement()) {
      List<String> rows = new ArrayList<>();
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          StringJoiner row = new StringJoiner("|");
          for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            row.add(requireNonNullElse(result.getString(column), "NULL"));
          }
          rows.add(row.toString());
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }
}
