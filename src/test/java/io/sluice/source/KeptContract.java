package io.sluice.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Delivery;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The further promises of sources that never change. */
abstract class KeptContract extends SourceContract {
  @Override
  void append(Delivery delivery, String more) throws IOException {
    send(delivery.name(), contentOf(delivery.name()) + more);
  }

  abstract String contentOf(String name) throws IOException;

  @Test
  void aFileHasTheSameIdAfterARestartAndAnotherOnceItChanges() throws Exception {
    send("a.csv", "1\n");
    Source before = watched();
    Delivery loaded = awaitOne(before);
    before.archive(List.of(loaded));
    assertThat(before.kept()).isTrue();
    assertThat(contentOf("a.csv")).isEqualTo("1\n");
    assertThat(awaitOne(watched()).id()).isEqualTo(loaded.id());
    append(loaded, "2\n");
    assertThat(awaitOne(before).id()).isNotEqualTo(loaded.id());
  }

  @Test
  void aRestartDoesNotBringBackADeadLetterThatWasReplayed() throws Exception {
    send("a.csv", "bad");
    Source before = watched();
    Delivery delivery = awaitOne(before);
    refuse(before, delivery);
    before.replay(delivery.id());
    before.archive(List.of(awaitOne(before)));
    Source restarted = watched();
    restarted.bury(awaitOne(restarted));
    assertThat(restarted.waiting(1).deliveries() + restarted.deadLetters().size()).isZero();
  }
}
