package io.sluice.source;

import io.sluice.model.Delivery;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;

/** The deliveries of one feed that wait for a load, and the moves that end their wait. */
sealed interface Inbox permits ClaimingInbox, KeptInbox, GivenFiles {
  /** Takes in what a poll found. */
  void admit(Readiness.Verdict verdict, BooleanSupplier stopping);

  Backlog waiting(int limit);

  /** Deliveries that changed after they counted as finished, and must settle again. */
  int unsettled();

  /** Those that are no longer as listed. They do not wait again until they have settled. */
  List<Delivery> changed(List<Delivery> deliveries);

  /** Whether nothing but standing still says that the delivery is whole. */
  boolean onlySettled(Delivery delivery);

  void archive(List<Delivery> deliveries, ToLongFunction<Delivery> loadedBytes);

  void bury(Delivery delivery);

  /** Makes the files of a dead letter wait again; false if someone else was first. */
  boolean replay(Label letter, long bytes);

  /** The ids and attempts of replays whose files still lie in their dead letters. */
  Set<String> replayed();

  void store(String name, InputStream content);

  /** Tidies up, and returns the dead letters that this raises. */
  List<Label> sweep(LateRows lateRows);
}
