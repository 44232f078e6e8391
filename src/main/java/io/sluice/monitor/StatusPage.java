package io.sluice.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import io.sluice.flow.FeedState;
import io.sluice.flow.LoadSummary;
import io.sluice.flow.Phase;
import io.sluice.flow.Progress;
import io.sluice.flow.Totals;
import io.sluice.model.Fault;
import io.sluice.model.Faults;
import io.sluice.model.Masking;
import io.sluice.model.Printable;
import io.sluice.model.Report;
import io.sluice.model.RowCounts;
import io.sluice.settings.Form;
import io.sluice.source.DeadLetter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Fills in status.html. The template escapes every value, so names and values stay text. */
final class StatusPage {
  private static final int LOADS_SHOWN = 20;
  private static final int LETTERS_SHOWN = 20;
  private static final int FAULTS_SHOWN = 5;

  record Page(
      String now,
      String up,
      List<Concern> concerns,
      List<FeedRow> feeds,
      List<LetterRow> letters,
      long moreLetters,
      List<LoadRow> loads,
      List<String> phases) {}

  record FeedRow(
      String name,
      String table,
      String state,
      boolean late,
      List<Running> running,
      String waiting,
      String lastLoad,
      String rowsLoaded,
      String rowsRejected,
      String deadLetters) {}

  record Running(String id, String phase, long percent, String detail) {}

  record LetterRow(
      String feed,
      String name,
      String id,
      String age,
      String verdict,
      String place,
      List<Fault> faults,
      long moreFaults) {}

  record LoadRow(
      String id,
      String feed,
      String files,
      String age,
      String outcome,
      String rowsLoaded,
      String rowsRejected,
      String size,
      String time,
      List<Stretch> bar) {}

  record Stretch(String phase, long micros, String time) {}

  private final Board board;
  private final Template template;

  StatusPage(Board board) {
    this.board = board;
    try (Reader html =
        new InputStreamReader(
            requireNonNull(StatusPage.class.getResourceAsStream("status.html")), UTF_8)) {
      template =
          Mustache.compiler()
              .nullValue("")
              .emptyStringIsFalse(true)
              .zeroIsFalse(true)
              .withFormatter(value -> Printable.of(Masking.apply(String.valueOf(value))))
              .compile(html);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Reply render() {
    List<FeedStatus> feeds = board.statuses();
    List<LetterRow> letters =
        feeds.stream()
            .flatMap(feed ->
                feed.deadLetters().stream()
                    .flatMap(dead -> dead.newest().stream())
                    .map(letter -> Map.entry(feed.name(), letter)))
            .sorted(comparing(entry -> entry.getValue().letter().time(), Comparator.reverseOrder()))
            .limit(LETTERS_SHOWN)
            .map(entry -> row(entry.getKey(), entry.getValue()))
            .toList();
    Page page =
        new Page(
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            Words.since(board.started()),
            Stream.concat(
                    feeds.stream().flatMap(Concern::of),
                    board.alerts().stream().flatMap(alert -> Concern.of(alert).stream()))
                .toList(),
            feeds.stream().map(StatusPage::row).toList(),
            letters,
            feeds.stream()
                    .flatMap(feed -> feed.deadLetters().stream())
                    .mapToLong(Listing.DeadLetters::count)
                    .sum()
                - letters.size(),
            feeds.stream()
                .flatMap(feed -> feed.recent().stream())
                .sorted(comparing(LoadSummary::finished).reversed())
                .limit(LOADS_SHOWN)
                .map(StatusPage::row)
                .toList(),
            Stream.of(Phase.values()).map(Form::spelling).toList());
    return Reply.of(200, "text/html", template.execute(page));
  }

  private static FeedRow row(FeedStatus feed) {
    FeedState.Waiting waiting = feed.waiting();
    RowCounts rows = feed.done().totals().rows();
    return new FeedRow(
        feed.name(),
        feed.table(),
        Form.spelling(feed.state()),
        feed.late().isPresent(),
        feed.progress().stream().map(StatusPage::running).toList(),
        waiting
            .since()
            .map(since ->
                "%s, %s, oldest %s"
                    .formatted(
                        Words.count(waiting.deliveries(), "file"),
                        Words.size(waiting.bytes()),
                        Words.since(since)))
            .orElse(""),
        feed.done().lastLoaded().map(time -> Words.since(time) + " ago").orElse(""),
        Words.number(rows.loaded()),
        Words.number(rows.rejected()),
        feed.deadLetters().map(letters -> Words.number(letters.count())).orElse("?"));
  }

  private static Running running(Progress load) {
    return new Running(
        load.loadId(),
        Form.spelling(load.phase()),
        Math.min(100, 100 * load.bytesRead() / Math.max(1, load.bytes())),
        "%s of %s read, %s staged, %s"
            .formatted(
                Words.size(load.bytesRead()),
                Words.size(load.bytes()),
                Words.count(load.partsStaged(), "part"),
                Words.since(load.started())));
  }

  private static LetterRow row(String feed, Listing.Letter dead) {
    DeadLetter letter = dead.letter();
    Faults faults = dead.report().map(Report::faults).orElse(Faults.NONE);
    List<Fault> shown = faults.first().stream().limit(FAULTS_SHOWN).toList();
    String verdict =
        dead.report()
            .map(report ->
                report.partial()
                    ? "%s of %s set aside"
                        .formatted(
                            Words.number(report.rowsRejected()),
                            Words.count(report.rowsRead(), "row"))
                    : "nothing of it was loaded")
            .orElse("its report cannot be read");
    return new LetterRow(
        feed,
        letter.name(),
        letter.id(),
        Words.since(letter.time()),
        verdict,
        letter.place(),
        shown,
        faults.count() - shown.size());
  }

  private static LoadRow row(LoadSummary load) {
    Totals totals = load.totals();
    long files = totals.loaded() + totals.skipped() + totals.dead();
    return new LoadRow(
        load.loadId(),
        load.feed(),
        load.firstName() + (files > 1 ? " and " + (files - 1) + " more" : ""),
        Words.since(load.finished()),
        outcome(totals),
        Words.number(totals.rows().loaded()),
        Words.number(totals.rows().rejected()),
        Words.size(totals.bytes()),
        Words.time(load.time()),
        new TreeMap<>(load.times())
            .entrySet().stream()
                .map(time ->
                    new Stretch(
                        Form.spelling(time.getKey()),
                        time.getValue().toNanos() / 1000,
                        Words.time(time.getValue())))
                .toList());
  }

  private static String outcome(Totals totals) {
    if (totals.loaded() == 0) {
      return totals.dead() > 0 ? "refused" : "skipped";
    }
    return totals.dead() + totals.partial() > 0 ? "partial" : "loaded";
  }
}
