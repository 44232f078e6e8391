package io.sluice.staging.manifests;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.S3Url;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BalanceTest {
  @ParameterizedTest
  @CsvSource({"2,30,1.0", "4,60,0.2", "8,100,0.5", "8,2000,1.5", "64,1000,0.7", "16,50000,2.0"})
  void skewedSizesEndWithinOnePercent(int count, int objectCount, double skew) {
    Random random = new Random(objectCount);
    List<StagedObject> objects =
        objects(
            LongStream.generate(() -> (long) Math.exp(16 + skew * random.nextGaussian()))
                .limit(objectCount)
                .toArray());

    List<List<StagedObject>> batches = Balance.into(count, objects);

    LongSummaryStatistics bytes =
        batches.stream().mapToLong(StagedObject::totalBytes).summaryStatistics();
    assertThat(batches).hasSize(count);
    assertThat((double) bytes.getMax() / bytes.getMin()).isLessThan(1.01);
    List<StagedObject> dealt = batches.stream().flatMap(List::stream).toList();
    assertThat(dealt.size()).isEqualTo(objectCount);
    assertThat(new HashSet<>(dealt).containsAll(objects)).isTrue();
  }

  @Test
  void theOrderOfTheListingChangesNothing() {
    List<StagedObject> objects = objects(new Random(1).longs(500, 1, 20).toArray());
    List<StagedObject> shuffled = new ArrayList<>(objects);
    Collections.shuffle(shuffled, new Random(2));
    assertThat(Balance.into(7, shuffled)).isEqualTo(Balance.into(7, objects));
  }

  @Test
  void aGiantStandsAloneAndTheRestAreStillEven() {
    assertThat(Balance.into(3, objects(100, 3, 3, 2, 2, 2)))
        .map(StagedObject::totalBytes)
        .containsExactly(100L, 6L, 6L);
  }

  @Test
  void noBatchIsEmpty() {
    assertThat(Balance.into(8, objects(5, 0, 0))).hasSize(3).allMatch(batch -> batch.size() == 1);
    assertThat(Balance.into(8, objects())).isEmpty();
  }

  static List<StagedObject> objects(long... sizes) {
    return IntStream.range(0, sizes.length)
        .mapToObj(i -> new StagedObject(new S3Url("bucket", "part-" + i + ".gz"), sizes[i]))
        .toList();
  }
}
