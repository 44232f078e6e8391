package io.sluice.source;

import static java.util.Comparator.comparing;

import io.sluice.format.FormatSettings;
import io.sluice.model.Delivery;
import io.sluice.model.Printable;
import io.sluice.model.S3Url;
import io.sluice.model.SluiceException;
import io.sluice.model.TableName;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.TemplatedRouteBuilder;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Where one feed's deliveries wait, and where they go when the ledger has settled them. It is safe
 * for threads, and several instances may share it. Every failure is a {@link SluiceException}.
 */
public final class Source implements AutoCloseable {
  /** A feed's name becomes a folder, a route id and a bean name. */
  private static final Pattern FEED_NAME = Pattern.compile("\\w[\\w.-]{0,99}");

  /**
   * What a source needs from the service.
   *
   * @param s3 asked at each use, and only where S3 is used
   */
  public record Surroundings(
      CamelContext camel, Supplier<S3Client> s3, S3Url defaultDeadLetters, Path scratch) {}

  private final String feed;
  private final SourceSettings settings;
  private final Surroundings surroundings;
  private final Storage storage;
  private final Home home;
  private final DeadLetters deadLetters;
  private final Inbox inbox;
  private final Suspects suspects;
  private final Watch watch;
  private final AtomicLong arrivals = new AtomicLong();

  /** A load of good files needs no access to the dead letters: nobody else knows its ids. */
  private volatile boolean mayHaveReports;

  private record Given(List<Path> files, boolean oneDelivery) {}

  /** The feed's own source. Nothing is read or reached yet. */
  public static Source open(String feed, SourceSettings settings, Surroundings surroundings) {
    Location from =
        settings
            .from()
            .orElseThrow(() ->
                SluiceException.blocked(
                    "Feed " + feed + " has no source. Set feeds." + feed + ".from."));
    return new Source(feed, settings, surroundings, from, null);
  }

  /** The files of one {@code load}, as new deliveries. They stay where they are. */
  public static Source ofFiles(
      String feed,
      SourceSettings settings,
      Surroundings surroundings,
      List<Path> files,
      boolean oneDelivery) {
    return new Source(
        feed,
        settings,
        surroundings,
        new Location.Directory(Path.of("").toAbsolutePath()),
        new Given(files, oneDelivery));
  }

  private Source(
      String feed,
      SourceSettings settings,
      Surroundings surroundings,
      Location from,
      @Nullable Given given) {
    if (!FEED_NAME.matcher(feed).matches()) {
      throw SluiceException.blocked(
          "\""
              + Printable.of(feed)
              + "\" cannot name a feed. Use up to 100 letters, digits, dots, hyphens and underscores.");
    }
    this.feed = feed;
    mayHaveReports = given == null;
    this.settings = settings;
    this.surroundings = surroundings;
    storage = storageAt(from, settings, surroundings);
    Readiness readiness = new Readiness(settings);
    if (given == null
        && settings.after() == SourceSettings.After.ARCHIVE
        && storage instanceof RenamingStorage renaming) {
      home = new Home(storage, ClaimingInbox.HOME + "/" + feed);
      deadLetters = new DeadLetters(home);
      Archive archive = new Archive(renaming, home, settings);
      inbox =
          new ClaimingInbox(renaming, home, settings, readiness, deadLetters, archive, arrivals);
    } else {
      Location letters =
          settings
              .deadLetters()
              .orElseGet(() -> new Location.Bucket(surroundings.defaultDeadLetters().folder()));
      home = new Home(storageAt(letters, settings, surroundings), feed);
      deadLetters = new DeadLetters(home);
      Tickets tickets = new Tickets(home, settings);
      inbox =
          given == null
              ? new KeptInbox(feed, storage, settings, readiness, deadLetters, tickets, arrivals)
              : new GivenFiles(
                  given.files(), given.oneDelivery(), settings.control(), deadLetters, tickets);
    }
    suspects = new Suspects(inbox, settings.ready().unfinished(), arrivals);
    watch =
        new Watch(storage, settings, readiness, inbox, suspects, home.storage().url(home.folder()));
  }

  private static Storage storageAt(
      Location place, SourceSettings settings, Surroundings surroundings) {
    if (place instanceof Location.Sftp server) {
      return new SftpStorage(new SftpLogin(server, settings.sftp()));
    }
    return place instanceof Location.Bucket bucket
        ? new S3Storage(surroundings.s3(), bucket.prefix(), surroundings.scratch())
        : new LocalStorage(((Location.Directory) place).path());
  }

  /** Adds the route {@code watch-FEED} from its template in routes/watch.yaml. */
  public void watch() {
    if (inbox instanceof GivenFiles) {
      return;
    }
    String route = "watch-" + feed;
    surroundings.camel().getRegistry().bind(route, watch);
    TemplatedRouteBuilder.builder(surroundings.camel(), watch.template())
        .routeId(route)
        .parameter("feed", feed)
        .parameter("pollMillis", settings.ready().poll().toMillis())
        .add();
  }

  /** Why the last poll failed. */
  public Optional<Exception> trouble() {
    return watch.trouble();
  }

  /** Whether the last poll ended with no file settling. One that waits for a marker is not. */
  public boolean quiet() {
    return inbox instanceof GivenFiles || (watch.quiet() && inbox.unsettled() == 0);
  }

  /**
   * Grows whenever something here gives a reason to call {@link #waiting}. Claims and replays by
   * other processes do not count, so list now and then as well.
   */
  public long arrivals() {
    return arrivals.get();
  }

  /** Files that have been seen and are not finished yet. */
  public long pending() {
    return (long) watch.pending() + inbox.unsettled();
  }

  /** Whether files stay where they are. */
  public boolean kept() {
    return !(inbox instanceof ClaimingInbox);
  }

  /** For the ledger and logs; it holds no secret. */
  public String url() {
    return storage.url("");
  }

  /** Listed afresh, oldest first whoever claimed them. */
  public Backlog waiting(int limit) {
    return inbox.waiting(limit);
  }

  /** Those that are gone or no longer as listed. Each waits again once it has settled. */
  public List<Delivery> changed(List<Delivery> deliveries) {
    return inbox.changed(deliveries);
  }

  /**
   * For a delivery that looks cut off: true until it has stood still for {@code ready.unfinished}
   * since this was first asked. {@link #arrivals} grows when it changes and when its time is up.
   */
  public boolean mayStillGrow(Delivery delivery) {
    return suspects.mayStillGrow(delivery);
  }

  /** Ends the wait of deliveries that the ledger has as loaded or skipped. */
  public void archive(List<Delivery> deliveries) {
    archive(deliveries, Delivery::bytes);
  }

  /**
   * The same for deliveries that an earlier run loaded. The sizes are the ledger's: a file may have
   * grown since, and the sweep finds the missing rows by them.
   */
  public void archive(List<Delivery> deliveries, ToLongFunction<Delivery> loadedBytes) {
    if (mayHaveReports) {
      deadLetters.settleLoaded(deliveries);
    }
    inbox.archive(deliveries, loadedBytes);
    deliveries.forEach(suspects::forget);
  }

  /** Ends the wait of a delivery that the ledger has as dead. Its report is stored already. */
  public void bury(Delivery delivery) {
    inbox.bury(delivery);
    suspects.forget(delivery);
  }

  /**
   * Stores an attempt's report before the ledger has it, and returns the URL of its folder. Every
   * file but report.json and report.txt holds rejected rows, and is what a replay of a partial load
   * sends.
   */
  public String storeReport(Delivery delivery, Map<String, Path> files) {
    mayHaveReports = true;
    return deadLetters.storeReport(Label.key(delivery), files);
  }

  /**
   * Call before committing deliveries with no rejected row: a try that was rolled back may have
   * stored some, which {@link #archive} would raise. It costs one listing.
   */
  public void discardReports(List<Delivery> deliveries) {
    if (mayHaveReports) {
      deadLetters.discardReports(deliveries);
    }
  }

  /** Newest first. */
  public List<DeadLetter> deadLetters() {
    return openLetters()
        .map(deadLetters::describe)
        .sorted(comparing(DeadLetter::time).thenComparing(DeadLetter::id).reversed())
        .toList();
  }

  private Stream<DeadLetters.Found> openLetters() {
    List<DeadLetters.Found> all = deadLetters.all();
    Set<String> replayed = all.isEmpty() ? Set.of() : inbox.replayed();
    return all.stream().filter(found -> !replayed.contains(found.label().nextAttempt().key()));
  }

  /** Makes a dead letter's files, as they are now, wait as its next attempt. */
  public void replay(String id) {
    Label letter =
        openLetters()
            .map(DeadLetters.Found::label)
            .filter(label -> label.id().equals(id))
            .max(Comparator.comparingInt(Label::attempt))
            .orElseThrow(() -> noSuchLetter(id));
    if (!inbox.replay(letter, deadLetters.contents(letter, new Selection(settings)).bytes())) {
      throw noSuchLetter(id);
    }
    arrivals.incrementAndGet();
  }

  private SluiceException noSuchLetter(String id) {
    return SluiceException.blocked(
        "Feed "
            + feed
            + " has no dead letter "
            + Printable.of(id)
            + ". It may have been replayed already; sluice status lists the others.");
  }

  /** Makes a delivery of a file from a user's route. It is durable when this returns. */
  public void store(String name, InputStream content) {
    if (Names.inside(name).startsWith(".") || Names.last(name).startsWith(".")) {
      throw new SluiceException(
          SluiceException.Kind.REFUSED,
          "\"" + Printable.of(name) + "\" is a hidden name. Give the file another.",
          null);
    }
    inbox.store(name, content);
    arrivals.incrementAndGet();
  }

  /**
   * Applies the archive's retention, removes what crashes left, and raises the rows that were added
   * to files after their load.
   */
  public List<DeadLetter> sweep(TableName table, FormatSettings format) {
    deadLetters.sweep();
    return inbox
        .sweep(new LateRows(feed, table, format, home, deadLetters, surroundings.scratch()))
        .stream()
        .map(label -> deadLetters.describe(new DeadLetters.Found(label, Instant.now())))
        .toList();
  }

  /** Tries the login, the folder and the right to write, and names the first that is missing. */
  public void probe() {
    storage.reach();
    home.probe();
  }

  @Override
  public void close() {
    storage.close();
  }
}
