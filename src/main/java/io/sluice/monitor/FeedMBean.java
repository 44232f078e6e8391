package io.sluice.monitor;

import org.jspecify.annotations.Nullable;

/** A feed in Hawtio and JMX. Each operation answers in words. */
public interface FeedMBean {
  @Meaning("idle, waiting, loading, paused, held, outage, blocked or broken")
  String getState();

  @Meaning("Why the feed is held, in an outage, blocked or broken")
  String getCause();

  @Meaning("The table that it loads")
  String getTable();

  @Meaning("Whether no file has come for longer than expectEvery")
  boolean isLate();

  @Meaning("Finished files that are not loaded yet; a marked group counts once")
  long getWaitingFiles();

  @Meaning("The size of the waiting files")
  long getWaitingBytes();

  @Meaning("How long the oldest file has waited")
  long getOldestWaitingSeconds();

  @Meaning("When a file was last loaded since the start, in ISO 8601")
  String getLastLoad();

  @Meaning("Files loaded since the start")
  long getFilesLoaded();

  @Meaning("Rows loaded since the start")
  long getRowsLoaded();

  @Meaning("Rows refused or set aside since the start")
  long getRowsRejected();

  @Meaning("Dead letters that have not been replayed; -1 if the source could not be listed")
  int getDeadLetters();

  @Meaning("Starts no more loads; a running one finishes")
  String pause();

  @Meaning("Ends a pause")
  String resume();

  @Meaning("Loads what waits now, without waiting for the batch or the next retry")
  String flush();

  @Meaning(
      value = "Sends the dead letter with this id again; with force, even over newer rows",
      parameters = {"id", "force"})
  String replay(@Nullable String id, boolean force);

  @Meaning("Sends every dead letter again, oldest first")
  String replayAll();
}
