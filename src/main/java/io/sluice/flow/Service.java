package io.sluice.flow;

import io.sluice.config.Config;
import io.sluice.config.FeedSettings;
import io.sluice.config.Setup;
import io.sluice.model.EventType;
import io.sluice.source.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.TemplatedRouteBuilder;
import org.apache.camel.main.Main;
import org.apache.camel.main.SimpleMainShutdownStrategy;

/** Camel Main with the routes and their beans. Feeds are added once it has started. */
public final class Service implements AutoCloseable {
  /** A load that is cut short rolls back, so waiting longer would only delay the stop. */
  private static final int SECONDS_TO_STOP = 20;

  private final Connections connections;
  private final Scratch.Folder sourceScratch;
  private final Main main = new Main();
  private final ProducerTemplate routes;
  private final Beans beans;
  private final Map<String, List<String>> brokenFeeds = new ConcurrentSkipListMap<>();

  /** A command starts only the routes that are called: not the sweep, nor users' own consumers. */
  public enum Life {
    LONG,
    ONE_COMMAND,
    /** Builds every route and starts none. */
    DRY
  }

  private Service(Setup setup, Life life) throws IOException {
    Scratch scratch = new Scratch(setup.service().workDirectory());
    connections = Connections.open(setup);
    sourceScratch = scratch.newFolder();
    main.setShutdownStrategy(new SimpleMainShutdownStrategy());
    main.addInitialProperty("staging.bucket", setup.staging().url().bucket());
    main.addInitialProperty(
        "service.sweepEvery", String.valueOf(setup.service().sweepEvery().toMillis()));
    main.configure()
        .withName("sluice")
        .withRoutesIncludePattern(RouteFiles.pattern(setup.service().routes()))
        .withRouteFilterIncludePattern(life == Life.ONE_COMMAND ? "direct:*,seda:*,watch*" : null)
        .withAutoStartup(life != Life.DRY)
        .withJmxEnabled(life == Life.LONG)
        .withStreamCachingEnabled(false)
        .withAutoConfigurationLogSummary(false)
        .withShutdownTimeout(SECONDS_TO_STOP);
    RouteFiles.explainingMistakes(main::init);
    routes = camel().createProducerTemplate();
    beans = Beans.bind(camel().getRegistry(), routes, connections, scratch);
  }

  public static Service start(Setup setup, Life life) throws IOException {
    Service service = new Service(setup, life);
    try {
      RouteFiles.explainingMistakes(service.main::start);
      return service;
    } catch (RuntimeException e) {
      service.close();
      throw e;
    }
  }

  /** Watches the feeds and loads their batches for as long as the service runs. */
  public void run(Config.Feeds feeds) {
    for (Feed feed : watch(feeds)) {
      TemplatedRouteBuilder.builder(camel(), "drain")
          .routeId("drain-" + feed.name())
          .parameter("feed", feed.name())
          .add();
    }
  }

  /** Loads what is waiting or about to settle, and sweeps once. */
  public void runOnce(Config.Feeds feeds) throws InterruptedException {
    new Drain(routes, true).untilIdle(watch(feeds));
    routes.sendBody("direct:sweep", "");
  }

  /** Loads files that stay where they are. */
  public void load(FeedSettings settings, List<Path> files) throws InterruptedException {
    Feed feed =
        new Feed(
            settings,
            Source.ofFiles(
                settings.name(), settings.source(), surroundings(), files, settings.replaces()));
    beans.feeds().add(feed);
    new Drain(routes, false).untilIdle(List.of(feed));
  }

  /** Adds a feed without watching it, to look at its source. */
  public Feed open(FeedSettings settings) {
    Feed feed = new Feed(settings, Source.open(settings.name(), settings.source(), surroundings()));
    beans.feeds().add(feed);
    return feed;
  }

  public void onLoad(Consumer<LoadResult> listener) {
    beans.events().listen(listener);
  }

  public Feeds feeds() {
    return beans.feeds();
  }

  /** The feeds whose files in {@code feeds.d} are wrong, with their mistakes. */
  public Map<String, List<String>> brokenFeeds() {
    return Collections.unmodifiableMap(brokenFeeds);
  }

  public Lateness lateness() {
    return beans.lateness();
  }

  public Replays replays() {
    return new Replays(connections.ledger());
  }

  public Connections connections() {
    return connections;
  }

  public CamelContext camel() {
    return main.getCamelContext();
  }

  @Override
  public void close() throws IOException {
    try (connections;
        sourceScratch) {
      main.stop();
      routes.stop();
      for (Feed feed : beans.feeds().all()) {
        feed.source().close();
      }
    }
  }

  private List<Feed> watch(Config.Feeds feeds) {
    brokenFeeds.putAll(feeds.broken());
    feeds
        .broken()
        .forEach((name, mistakes) ->
            beans
                .events()
                .send(Event.of(EventType.BLOCKED, name, "", String.join(" ", mistakes), Map.of())));
    List<Feed> watched = feeds.working().stream().map(this::open).toList();
    watched.forEach(feed -> feed.source().watch());
    return watched;
  }

  private Source.Surroundings surroundings() {
    return new Source.Surroundings(
        camel(),
        connections.staging()::s3,
        connections.setup().staging().deadLetters(),
        sourceScratch.path());
  }
}
