package io.sluice.warehouse;

import static java.util.stream.Collectors.joining;

import io.sluice.model.Delivery;
import io.sluice.model.RowCounts;
import io.sluice.model.SluiceException;
import io.sluice.model.TableName;
import io.sluice.model.Verdict;
import io.sluice.settings.Form;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The table with a row for every outcome. After a crash, it is the only proof of a load. */
public final class Ledger {
  public static final int FORMAT_VERSION = 1;

  private static final String DEFINITION =
      """
       (
        format_version SMALLINT NOT NULL,
        delivery_id VARCHAR(64) NOT NULL,
        attempt INTEGER NOT NULL,
        outcome VARCHAR(16) NOT NULL,
        feed VARCHAR(128) NOT NULL,
        target VARCHAR(255) NOT NULL,
        source VARCHAR(8192) NOT NULL,
        name VARCHAR(8192) NOT NULL,
        sha256 VARCHAR(64) NOT NULL,
        bytes BIGINT NOT NULL,
        rows_read BIGINT,
        rows_loaded BIGINT,
        rows_rejected BIGINT,
        load_id VARCHAR(64) NOT NULL,
        batch_position INTEGER NOT NULL,
        started_at TIMESTAMP NOT NULL,
        finished_at TIMESTAMP NOT NULL,
        reason VARCHAR(4096) NOT NULL
      ) DISTSTYLE EVEN SORTKEY (finished_at)\
      """;
  private static final String COLUMNS =
      "format_version, delivery_id, attempt, outcome, feed, target, source, name, sha256, bytes, rows_read, rows_loaded, rows_rejected, load_id, batch_position, started_at, finished_at, reason";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /** Keeps a statement far below Redshift's 16 MB. */
  private static final int ROWS_A_STATEMENT = 1000;

  private static final int MAX_REASON_CHARACTERS = 1000;

  private final Warehouse warehouse;
  private final Catalog catalog;
  private final TableName table;

  /**
   * Which earlier loads of a delivery's name to fetch. A name may have come every minute for years.
   */
  public enum Namesakes {
    NONE,
    OF_SAME_SIZE,
    ALL
  }

  public Ledger(Warehouse warehouse, String schema) {
    this.warehouse = warehouse;
    this.catalog = new Catalog(warehouse);
    this.table = new TableName(schema, "ledger");
  }

  public void ensure() {
    catalog.ensureTable(table, DEFINITION);
  }

  public boolean exists() {
    return catalog.id(table).isPresent();
  }

  public List<Sql> insert(List<LedgerRow> rows) {
    return chunks(rows)
        .map(chunk ->
            "INSERT INTO %s (%s) VALUES\n%s"
                .formatted(
                    Quoting.name(table),
                    COLUMNS,
                    chunk.stream().map(Ledger::values).collect(joining(",\n"))))
        .map(Sql::new)
        .toList();
  }

  /** Every outcome of these deliveries, and the table's loads of their namesakes. */
  public List<LedgerRow> history(List<Delivery> deliveries, TableName target, Namesakes namesakes) {
    return chunks(deliveries)
        .flatMap(chunk ->
            select(
                "delivery_id IN ("
                    + Quoting.literals(chunk.stream().map(Delivery::id).toList())
                    + ")"
                    + orNamesakes(chunk, target, namesakes))
                .stream())
        .toList();
  }

  public List<LedgerRow> loadsOf(List<String> sha256s, TableName target) {
    return chunks(sha256s)
        .flatMap(chunk ->
            select(
                loadedInto(target.toString()) + " AND sha256 IN (" + Quoting.literals(chunk) + ")")
                .stream())
        .toList();
  }

  /** The newest delivery that was loaded after this one's first turn, if there is one. */
  public Optional<LedgerRow> loadedSince(String deliveryId) {
    String id = Quoting.literal(deliveryId);
    return select("delivery_id = " + id + " ORDER BY attempt LIMIT 1").stream()
        .flatMap(first ->
            select(
                "%s AND attempt = 1 AND delivery_id <> %s AND (finished_at > %s OR (load_id = %s AND batch_position > %d)) ORDER BY finished_at DESC LIMIT 1"
                    .formatted(
                        loadedInto(first.table()),
                        id,
                        time(first.finished()),
                        Quoting.literal(first.loadId()),
                        first.position()))
                .stream())
        .findFirst();
  }

  /** The newest outcomes of a feed, newest first. */
  public List<LedgerRow> recent(String feed, int limit) {
    return select(
        "feed = "
            + Quoting.literal(feed)
            + " ORDER BY finished_at DESC, batch_position DESC LIMIT "
            + limit);
  }

  private List<LedgerRow> select(String condition) {
    return warehouse.query(
        "SELECT " + COLUMNS + " FROM " + Quoting.name(table) + " WHERE " + condition,
        (row, number) -> read(row));
  }

  private static String orNamesakes(
      List<Delivery> deliveries, TableName target, Namesakes namesakes) {
    String named =
        loadedInto(target.toString())
            + " AND name IN ("
            + Quoting.literals(deliveries.stream().map(Delivery::name).toList())
            + ")";
    return switch (namesakes) {
      case NONE -> "";
      case OF_SAME_SIZE ->
          " OR (%s AND bytes IN (%s))"
              .formatted(
                  named,
                  deliveries.stream()
                      .map(delivery -> Long.toString(delivery.bytes()))
                      .distinct()
                      .collect(joining(", ")));
      case ALL -> " OR (" + named + ")";
    };
  }

  private static String loadedInto(String target) {
    return "target = " + Quoting.literal(target) + " AND outcome = 'loaded'";
  }

  private static String values(LedgerRow row) {
    String reason =
        row.reason()
            .codePoints()
            .limit(MAX_REASON_CHARACTERS)
            .mapToObj(Character::toString)
            .collect(joining());
    return "(%d, %s, %d, %s, %d, %s, %s, %d, %s, %s, %s)"
        .formatted(
            FORMAT_VERSION,
            Quoting.literal(row.deliveryId()),
            row.attempt(),
            Quoting.literals(
                List.of(
                    Form.spelling(row.verdict()),
                    row.feed(),
                    row.table(),
                    row.source(),
                    row.name(),
                    row.sha256())),
            row.bytes(),
            row.rows()
                .map(rows -> rows.read() + ", " + rows.loaded() + ", " + rows.rejected())
                .orElse("NULL, NULL, NULL"),
            Quoting.literal(row.loadId()),
            row.position(),
            time(row.started()),
            time(row.finished()),
            Quoting.literal(reason));
  }

  private static LedgerRow read(ResultSet row) throws SQLException {
    if (row.getInt("format_version") > FORMAT_VERSION) {
      throw SluiceException.blocked("The ledger was written by a newer Sluice. Upgrade this one.");
    }
    return new LedgerRow(
        row.getString("delivery_id"),
        row.getInt("attempt"),
        Verdict.valueOf(row.getString("outcome").toUpperCase(Locale.ROOT)),
        row.getString("feed"),
        row.getString("target"),
        row.getString("source"),
        row.getString("name"),
        row.getString("sha256"),
        row.getLong("bytes"),
        row.getObject("rows_read") == null
            ? Optional.empty()
            : Optional.of(new RowCounts(row.getLong("rows_read"), row.getLong("rows_rejected"))),
        row.getString("load_id"),
        row.getInt("batch_position"),
        row.getObject("started_at", LocalDateTime.class).toInstant(ZoneOffset.UTC),
        row.getObject("finished_at", LocalDateTime.class).toInstant(ZoneOffset.UTC),
        row.getString("reason"));
  }

  private static String time(Instant time) {
    return Quoting.literal(TIME.format(time));
  }

  private static <T> Stream<List<T>> chunks(List<T> all) {
    return IntStream.iterate(0, start -> start < all.size(), start -> start + ROWS_A_STATEMENT)
        .mapToObj(start -> all.subList(start, Math.min(all.size(), start + ROWS_A_STATEMENT)));
  }
}
