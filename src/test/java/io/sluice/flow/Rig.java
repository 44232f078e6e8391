package io.sluice.flow;

import static java.util.Objects.requireNonNullElse;

import io.sluice.config.Config;
import io.sluice.config.FeedSettings;
import io.sluice.config.Setup;
import io.sluice.redshift.Cluster;
import io.sluice.sandbox.Client;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import io.sluice.settings.Secret;
import io.sluice.warehouse.Catalog;
import io.sluice.warehouse.WarehouseSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
import software.amazon.awssdk.services.s3.S3Client;

/**
 * A service on a shared sandbox, started once, to which each test adds feeds of its own. Under the
 * Maven profile {@code redshift}, the {@link Cluster} takes the place of every sandbox.
 */
public final class Rig {
  private static final String SCHEMA = "flow";
  private static final Map<Sandbox.Kind, Rig> RIGS = new EnumMap<>(Sandbox.Kind.class);
  private static final AtomicInteger FEEDS = new AtomicInteger();

  /** Null on a cluster. */
  final Sandbox sandbox;

  final Path folder;
  final Service service;
  final List<LoadResult> results = new CopyOnWriteArrayList<>();
  private final String schema;

  private Rig(Sandbox sandbox, String configYaml, String schema) {
    this.sandbox = sandbox;
    this.schema = schema;
    try {
      folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "rig");
      service =
          Service.start(
              Config.read(Files.writeString(folder.resolve("sluice.yaml"), configYaml)).setup(),
              Service.Life.ONE_COMMAND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    service.onLoad(results::add);
  }

  public static synchronized Rig on(Sandbox.Kind kind) {
    return Cluster.isWanted()
        ? RIGS.computeIfAbsent(Sandbox.Kind.PROVISIONED, absent -> onCluster())
        : RIGS.computeIfAbsent(
            kind, absent -> new Rig(Sandboxes.of(kind), Sandboxes.of(kind).configYaml(), SCHEMA));
  }

  private static Rig onCluster() {
    Cluster cluster = new Cluster();
    Rig rig = new Rig(null, cluster.configYaml(), cluster.schema());
    cluster.createUntilExit(rig.service.connections());
    return rig;
  }

  /** A feed on the provisioned sandbox. In its settings, {@code $T} stands for its table. */
  public static TestFeed feed(String settings) {
    return on(Sandbox.Kind.PROVISIONED).newFeed(settings);
  }

  public TestFeed newFeed(String settings) {
    String name = "feed" + FEEDS.incrementAndGet();
    return newFeed(name, SCHEMA + "." + name, settings);
  }

  /** A table in the schema {@code flow} moves to the scratch schema on a cluster. */
  public TestFeed newFeed(String name, String wantedTable, String settings) {
    String table = wantedTable.replaceFirst("^" + SCHEMA + "\\.", schema + ".");
    try {
      Path inbox = Files.createDirectories(folder.resolve(name));
      String yaml =
          "feeds:\n  %s: { from: %s, table: %s, %s }\n"
              .formatted(name, name, table, settings.replace("$T", table));
      FeedSettings read =
          Config.read(Files.writeString(folder.resolve(name + ".yaml"), yaml))
              .feeds(List.of())
              .working()
              .getFirst();
      new Catalog(service.connections().warehouse()).ensureSchema(read.table().schema());
      return new TestFeed(this, service.open(read), inbox, table);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Setup setup() {
    return connections().setup();
  }

  public Connections connections() {
    return service.connections();
  }

  public S3Client s3() {
    return connections().staging().s3();
  }

  public Client connect() {
    WarehouseSettings warehouse = setup().warehouse();
    return new Client(
        warehouse.url(),
        warehouse.user().orElse(null),
        warehouse.password().map(Secret::reveal).orElse(null));
  }

  public List<String> query(String sql) {
    return queryAndClose(connect(), sql);
  }

  /** Runs a statement on a connection of its own; a row is its values joined by bars. */
  public static List<String> query(Sandbox sandbox, String sql) {
    return queryAndClose(new Client(sandbox), sql);
  }

  private static List<String> queryAndClose(Client client, String sql) {
    try (client;
        Statement statement = client.connection().createStatement()) {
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
