package io.sluice.staging.manifests;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Cuts a set of objects into batches of equal bytes, one for each COPY. */
public final class Balance {
  /** Batches this close, as a share of the mean, are left alone. */
  private static final double CLOSE_ENOUGH = 0.001;

  /** Bounds the search for trades by work, not by time, so that the result repeats. */
  private static final long MAX_TRADES_WEIGHED = 20_000_000;

  private static final Comparator<StagedObject> LARGEST_FIRST =
      Comparator.comparingLong((StagedObject object) -> -object.bytes())
          .thenComparing(object -> object.url().key())
          .thenComparing(object -> object.url().bucket());

  private Balance() {}

  /**
   * The same objects give the same batches, in whatever order they come. Each batch has its largest
   * object first. No batch is empty, so there are fewer than {@code count} when there are fewer
   * objects.
   */
  public static List<List<StagedObject>> into(int count, List<StagedObject> objects) {
    if (count < 1) {
      throw new IllegalArgumentException("the number of batches must be at least 1");
    }
    List<Batch> batches =
        IntStream.range(0, Math.min(count, objects.size())).mapToObj(Batch::new).toList();
    dealLargestFirst(objects, batches);
    trade(batches, (long) (CLOSE_ENOUGH * StagedObject.totalBytes(objects) / count));
    return batches.stream().map(batch -> List.copyOf(batch.objects)).toList();
  }

  private static void dealLargestFirst(List<StagedObject> objects, List<Batch> batches) {
    List<StagedObject> largestFirst = new ArrayList<>(objects);
    largestFirst.sort(LARGEST_FIRST);
    PriorityQueue<Batch> lightestFirst = new PriorityQueue<>(Batch.LIGHTEST_FIRST);
    lightestFirst.addAll(batches);
    for (StagedObject object : largestFirst) {
      Batch lightest = lightestFirst.remove();
      lightest.objects.add(object);
      lightest.bytes += object.bytes();
      lightestFirst.add(lightest);
    }
  }

  /** Dealing leaves gaps when a batch has few objects: 3 3 2 2 2 becomes 7 and 5. */
  private static void trade(List<Batch> batches, long closeEnough) {
    long weighed = 0;
    boolean traded = true;
    while (traded) {
      traded = false;
      List<Batch> sorted = batches.stream().sorted(Batch.LIGHTEST_FIRST).toList();
      for (int heavy = sorted.size() - 1; heavy > 0 && weighed < MAX_TRADES_WEIGHED; heavy--) {
        Batch giver = sorted.get(heavy);
        for (Batch taker : sorted.subList(0, heavy)) {
          weighed++;
          if (giver.bytes - taker.bytes > closeEnough) {
            weighed += giver.objects.size();
            traded |= giver.tradeWith(taker);
          }
        }
      }
    }
  }

  private static final class Batch {
    static final Comparator<Batch> LIGHTEST_FIRST =
        Comparator.comparingLong((Batch batch) -> batch.bytes)
            .thenComparingInt(batch -> batch.objects.size())
            .thenComparingInt(batch -> batch.number);

    final int number;
    final List<StagedObject> objects = new ArrayList<>();
    long bytes;

    Batch(int number) {
      this.number = number;
    }

    /** Makes the one move or swap that narrows the gap most, if any does. */
    boolean tradeWith(Batch lighter) {
      long gap = bytes - lighter.bytes;
      long narrowest = gap;
      int give = -1;
      int take = -1;
      for (int mine = 0; mine < objects.size(); mine++) {
        int near = lighter.firstNoLargerThan(sizeAt(mine) - gap / 2);
        for (int theirs = Math.max(near - 1, 0); theirs <= near; theirs++) {
          long left = Math.abs(gap - 2 * (sizeAt(mine) - lighter.sizeAt(theirs)));
          if (left < narrowest) {
            narrowest = left;
            give = mine;
            take = theirs;
          }
        }
      }
      if (give < 0) {
        return false;
      }
      StagedObject given = remove(give);
      if (take < lighter.objects.size()) {
        insert(lighter.remove(take));
      }
      lighter.insert(given);
      return true;
    }

    /** One past the end stands for taking nothing back. */
    private long sizeAt(int index) {
      return index < objects.size() ? objects.get(index).bytes() : 0;
    }

    /** The objects stay in order, largest first. */
    private int firstNoLargerThan(long size) {
      int low = 0;
      int high = objects.size();
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (sizeAt(middle) > size) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }

    private StagedObject remove(int index) {
      bytes -= sizeAt(index);
      return objects.remove(index);
    }

    private void insert(StagedObject object) {
      objects.add(firstNoLargerThan(object.bytes()), object);
      bytes += object.bytes();
    }
  }
}
