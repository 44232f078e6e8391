package io.sluice.source;

import static io.sluice.model.SluiceException.Kind.BLOCKED;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Control;
import io.sluice.model.Delivery;
import io.sluice.model.S3Url;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Version 1 of what lies in .sluice/ and at deadLetters.url. Later releases must read it: add,
 * never edit.
 */
class StoredFormatTest extends Bench {
  private static final String ID = "20240301-080000-00000";

  private static final Map<String, String> VERSION_1 =
      Map.ofEntries(
          Map.entry("in/.sluice/orders/claimed/" + ID + "1-9f3a61c2.1.s.4.v1/sub/a.csv", "n\n1\n"),
          Map.entry("in/.sluice/orders/claimed/" + ID + "2-9f3a61c2.3.m.4.v1/b.csv", "n\n2\n"),
          Map.entry("in/.sluice/orders/claimed/" + ID + "2-9f3a61c2.3.m.4.v1/.marker/b.csv", ""),
          Map.entry("in/.sluice/orders/claimed/" + ID + "2-9f3a61c2.3.m.4.v1/.control/b.csv", "1"),
          Map.entry("in/.sluice/orders/claimed/" + ID + "3-9f3a61c2.1.g.4.v1/day/c.csv", "n\n3\n"),
          Map.entry("in/.sluice/orders/claimed/" + ID + "3-9f3a61c2.1.g.4.v1/day/_SUCCESS", ""),
          Map.entry("in/.sluice/orders/claimed/" + ID + "4-9f3a61c2.1.w.4.v1/d.csv", "n\n4\n"),
          Map.entry("in/.sluice/orders/claimed/.DS_Store", ""),
          Map.entry("in/.sluice/orders/dead/" + ID + "5-9f3a61c2.1/files/e.csv", "n\n5\n"),
          Map.entry(
              "in/.sluice/orders/dead/" + ID + "5-9f3a61c2.1/delivery.json",
              """
              {"formatVersion":1,"id":"20240301-080000-000005-9f3a61c2","attempt":1,"name":"e.csv","origin":"SETTLED",
               "folder":"dead/20240301-080000-000005-9f3a61c2.1/files","files":1,"sourceBytes":0}\
              """),
          Map.entry("letters/orders/dead/0a1b.1/rejected/f.csv", "n\n6\n"),
          Map.entry(
              "letters/orders/waiting/0a1b.2",
              """
              {"formatVersion":1,"id":"0a1b","attempt":2,"name":"f.csv","origin":"WRITTEN",
               "folder":"dead/0a1b.1/rejected","files":1,"sourceBytes":0}\
              """));

  @Override
  List<String> baseSettings() {
    return List.of("from=in", "deadLetters.url=letters");
  }

  @BeforeEach
  void layOutVersion1() throws IOException {
    for (Map.Entry<String, String> file : VERSION_1.entrySet()) {
      write(temp.resolve(file.getKey()), file.getValue());
    }
  }

  @Test
  void claimsAndDeadLettersOfVersion1AreRead() {
    Source source = unwatched("control.file=.ctl", "control.rows=(\\d+)");
    source.replay(ID + "5-9f3a61c2");
    List<Delivery> waiting = source.waiting(10).oldest();
    assertThat(waiting)
        .extracting(delivery -> delivery.name() + " " + delivery.attempt() + " " + delivery.bytes())
        .containsExactly("sub/a.csv 1 4", "b.csv 3 4", "day 1 4", "d.csv 1 4", "e.csv 2 4");
    assertThat(waiting.get(1).control())
        .isEqualTo(new Control.Totals("b.csv.ctl", OptionalLong.of(1), Optional.empty()));
  }

  @Test
  void ticketsOfVersion1AreRead() throws IOException {
    Delivery replay = unwatched("after=keep").waiting(10).oldest().get(0);
    assertThat(List.<Object>of(replay.id(), replay.attempt(), text(replay)))
        .containsExactly("0a1b", 2, "n\n6\n");
  }

  @Test
  void theIdOfAKeptFileNeverChanges() {
    Storage bucket = new S3Storage(() -> null, S3Url.parse("s3://bucket/in/"), temp);
    assertThat(
            DeliveryIds.ofKept(
                "orders",
                bucket,
                List.of(new Entry("a.csv", 4, Instant.parse("2024-03-01T08:00:00Z"), "abc"))))
        .isEqualTo("d4d5b36297cba0d0ffdef5a66224bd35");
  }

  @Test
  void aLaterVersionBlocksTheFeed() throws IOException {
    write(temp.resolve("in/.sluice/orders/claimed/" + ID + "6-9f3a61c2.what.v2/a.csv"), "x");
    assertFails(BLOCKED, "newer release", () -> unwatched().waiting(1));
  }
}
