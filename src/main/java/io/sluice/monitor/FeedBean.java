package io.sluice.monitor;

import io.sluice.flow.Failures;
import io.sluice.model.SluiceException;
import io.sluice.settings.Form;
import java.time.Instant;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.management.MBeanFeatureInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/** Answers JMX from the board, for a working feed or a broken one. */
final class FeedBean extends StandardMBean implements FeedMBean {
  private final Board board;
  private final String name;

  FeedBean(Board board, String name) {
    super(FeedMBean.class, false);
    this.board = board;
    this.name = name;
  }

  @Override
  public String getState() {
    return Form.spelling(status().state());
  }

  @Override
  public String getCause() {
    return status().cause();
  }

  @Override
  public String getTable() {
    return status().table();
  }

  @Override
  public boolean isLate() {
    return status().late().isPresent();
  }

  @Override
  public long getWaitingFiles() {
    return status().waiting().deliveries();
  }

  @Override
  public long getWaitingBytes() {
    return status().waiting().bytes();
  }

  @Override
  public long getOldestWaitingSeconds() {
    return status().oldestWaitingSeconds();
  }

  @Override
  public String getLastLoad() {
    return status().done().lastLoaded().map(Instant::toString).orElse("");
  }

  @Override
  public long getFilesLoaded() {
    return status().done().totals().loaded();
  }

  @Override
  public long getRowsLoaded() {
    return status().done().totals().rows().loaded();
  }

  @Override
  public long getRowsRejected() {
    return status().done().totals().rows().rejected();
  }

  @Override
  public int getDeadLetters() {
    return status().deadLetters().map(Listing.DeadLetters::count).orElse(-1);
  }

  @Override
  public String pause() {
    return operate(WatchedFeed::pause);
  }

  @Override
  public String resume() {
    return operate(WatchedFeed::resume);
  }

  @Override
  public String flush() {
    return operate(WatchedFeed::flush);
  }

  @Override
  public String replay(@Nullable String id, boolean force) {
    return operate(
        feed -> feed.replay(letter -> letter.id().equals(String.valueOf(id).strip()), force));
  }

  @Override
  public String replayAll() {
    return operate(feed -> feed.replay(letter -> true, false));
  }

  @Override
  protected String getDescription(MBeanFeatureInfo feature) {
    return meaning(feature).value();
  }

  @Override
  protected String getParameterName(
      MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
    return meaning(operation).parameters()[position];
  }

  private static Meaning meaning(MBeanFeatureInfo feature) {
    return Stream.of(FeedMBean.class.getMethods())
        .filter(method -> method.getName().replaceFirst("^(get|is)", "").equals(feature.getName()))
        .map(method -> method.getAnnotation(Meaning.class))
        .findFirst()
        .orElseThrow();
  }

  private FeedStatus status() {
    return board.status(name);
  }

  /** A remote client has no class for Sluice's exceptions, and their causes are not masked. */
  private String operate(Function<WatchedFeed, String> operation) {
    try {
      return board
          .working(name)
          .map(operation)
          .orElseThrow(() ->
              SluiceException.blocked(
                  "The feed is broken. Correct its file and restart Sluice. " + getCause()));
    } catch (RuntimeException e) {
      throw new IllegalStateException(Failures.sort(e).getMessage());
    }
  }
}
