package io.sluice.cli;

import static java.util.Comparator.comparing;

import io.sluice.config.Config;
import io.sluice.config.FeedSettings;
import io.sluice.flow.Service;
import io.sluice.model.RowCounts;
import io.sluice.settings.Form;
import io.sluice.source.Backlog;
import io.sluice.source.DeadLetter;
import io.sluice.source.Source;
import io.sluice.warehouse.Ledger;
import io.sluice.warehouse.LedgerRow;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

final class StatusCommand extends Command {
  private static final int RECENT = 10;
  private List<String> only = List.of();

  private record Status(FeedSettings feed, Backlog backlog, List<DeadLetter> deadLetters) {}

  StatusCommand() {
    super("status", "Shows the feeds, their recent loads and their dead letters.");
  }

  @Override
  protected void declare(Syntax syntax) {
    syntax.option(
        "feeds", "NAME", "Only these feeds.", text -> only = List.of(text.split(",", -1)));
  }

  @Override
  protected int call() throws IOException {
    Config config = config();
    Config.Feeds feeds = config.feeds(only);
    List<Status> statuses = new ArrayList<>();
    List<LedgerRow> recent = new ArrayList<>();
    try (Service service = Service.start(config.setup(), Service.Life.ONE_COMMAND)) {
      for (FeedSettings settings : feeds.working()) {
        Source source = service.open(settings).source();
        statuses.add(new Status(settings, source.waiting(1), source.deadLetters()));
      }
      Ledger ledger = service.connections().ledger();
      if (ledger.exists()) {
        Stream.concat(
                feeds.working().stream().map(FeedSettings::name),
                only.isEmpty() ? Stream.of(Config.COMMAND_FEED) : Stream.empty())
            .distinct()
            .forEach(name -> recent.addAll(ledger.recent(name, RECENT)));
      }
    }
    recent.sort(comparing(LedgerRow::finished).reversed());
    if (json) {
      out()
          .println(
              Json.line(
                  Json.object(
                      "feeds",
                      statuses.stream().map(StatusCommand::json).toList(),
                      "brokenFeeds",
                      feeds.broken(),
                      "recent",
                      recent.stream().map(StatusCommand::json).toList())));
    } else {
      printFeeds(statuses);
      feeds.broken().values().forEach(mistakes -> mistakes.forEach(out()::println));
      printRecent(recent);
      printDeadLetters(statuses);
    }
    return DONE;
  }

  private void printFeeds(List<Status> statuses) {
    TextTable table = new TextTable("feed", "table", "mode", "claimed", "bytes", "dead letters");
    statuses.forEach(status ->
        table.add(
            status.feed().name(),
            status.feed().table(),
            Form.spelling(status.feed().plan().rules().mode()),
            status.backlog().deliveries(),
            status.backlog().bytes(),
            status.deadLetters().size()));
    table.print(out());
  }

  private void printRecent(List<LedgerRow> recent) {
    TextTable table =
        new TextTable("finished", "feed", "file", "outcome", "read", "loaded", "rejected");
    for (LedgerRow row : recent) {
      Optional<RowCounts> rows = row.rows();
      table.add(
          row.finished().truncatedTo(ChronoUnit.SECONDS),
          row.feed(),
          row.name(),
          row.verdict().label(rows),
          Outcomes.count(rows, RowCounts::read),
          Outcomes.count(rows, RowCounts::loaded),
          Outcomes.count(rows, RowCounts::rejected));
    }
    out().println();
    table.print(out());
  }

  private void printDeadLetters(List<Status> statuses) {
    TextTable table = new TextTable("dead letter", "feed", "file", "kind", "report");
    statuses.forEach(status ->
        status
            .deadLetters()
            .forEach(letter ->
                table.add(
                    letter.id(),
                    status.feed().name(),
                    letter.name(),
                    letter.partial() ? "partial" : "refused",
                    letter.place())));
    if (statuses.stream().anyMatch(status -> !status.deadLetters().isEmpty())) {
      out().println();
      table.print(out());
    }
  }

  private static Object json(Status status) {
    return Json.object(
        "name", status.feed().name(),
        "table", status.feed().table().toString(),
        "claimed", status.backlog().deliveries(),
        "claimedBytes", status.backlog().bytes(),
        "deadLetters",
            status.deadLetters().stream()
                .map(letter ->
                    Json.object(
                        "id",
                        letter.id(),
                        "attempt",
                        letter.attempt(),
                        "name",
                        letter.name(),
                        "time",
                        letter.time().toString(),
                        "partial",
                        letter.partial(),
                        "report",
                        letter.place()))
                .toList());
  }

  private static Object json(LedgerRow row) {
    return Json.object(
        "finished", row.finished().toString(),
        "feed", row.feed(),
        "name", row.name(),
        "deliveryId", row.deliveryId(),
        "loadId", row.loadId(),
        "outcome", row.verdict().label(row.rows()),
        "rowsLoaded", row.rows().map(RowCounts::loaded).orElse(null),
        "rowsRejected", row.rows().map(RowCounts::rejected).orElse(null),
        "reason", row.reason());
  }
}
