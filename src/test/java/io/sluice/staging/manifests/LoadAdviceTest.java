package io.sluice.staging.manifests;

import static io.sluice.staging.manifests.BalanceTest.objects;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.S3Url;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LoadAdviceTest {
  private static final long MB = 1 << 20;

  @Test
  void evenObjectsOfAGoodSizeNeedNoAdvice() {
    assertThat(advice(2, 500 * MB, 510 * MB, 490 * MB, 500 * MB)).isEmpty();
    assertThat(advice(1, 10, 20)).isEmpty();
  }

  @Test
  void aGiantIsNamedUnlessCopyCanSplitIt() {
    assertThat(advice(1, 50 * 1024 * MB))
        .singleElement()
        .asString()
        .startsWith("s3://bucket/part-0.gz is 50.0 GB.");
    assertThat(
            LoadAdvice.on(
                List.of(List.of(new StagedObject(new S3Url("bucket", "a.parquet"), 5000 * MB)))))
        .isEmpty();
  }

  @Test
  void tinyObjectsAreCounted() {
    assertThat(advice(1, LongStream.range(1, 201).toArray()))
        .singleElement()
        .asString()
        .startsWith("200 of 200 objects are under 1 MB");
  }

  @Test
  void skewIsShownInObjectsAndInBatches() {
    assertThat(advice(2, 900 * MB, 10 * MB, 10 * MB))
        .satisfiesExactly(
            object -> assertThat(object).contains("the typical object is 10.0 MB"),
            batches -> assertThat(batches).contains("from 20.0 MB to 900.0 MB"));
  }

  private static List<String> advice(int batches, long... sizes) {
    return LoadAdvice.on(Balance.into(batches, objects(sizes)));
  }
}
