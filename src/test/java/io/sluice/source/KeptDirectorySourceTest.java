package io.sluice.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.model.Delivery;
import io.sluice.model.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeptDirectorySourceTest extends KeptContract {
  @Override
  List<String> baseSettings() {
    return List.of("from=in", "after=keep", "deadLetters.url=in/letters");
  }

  @Override
  void send(String name, String content) throws IOException {
    Path file = temp.resolve("in").resolve(name);
    Files.createDirectories(file.getParent());
    Files.move(write(temp.resolve("upload"), content), file, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  String contentOf(String name) throws IOException {
    return Files.readString(temp.resolve("in").resolve(name));
  }

  @Override
  void edit(DeadLetter letter, String file, String content) throws IOException {
    write(Path.of(letter.place(), file), content);
  }

  @Test
  void anOldMarkerDoesNotApproveANewUpload() throws Exception {
    Files.setLastModifiedTime(write(temp.resolve("in/a.csv.done"), ""), FileTime.fromMillis(1000));
    send("a.csv", "half");
    Source source = watched("ready.marker=.done");
    soon().during(Duration.ofMillis(100)).until(() -> source.pending() == 1);
    send("a.csv.done", "");
    assertThat(awaitOne(source).name()).isEqualTo("a.csv");
  }

  @Test
  void eachLoadMakesNewDeliveriesAndLeavesItsFilesInPlace() throws Exception {
    List<Path> files =
        List.of(
            write(temp.resolve("x/a.csv"), "1"),
            Files.createSymbolicLink(
                Files.createDirectory(temp.resolve("y")).resolve("a.csv"),
                write(temp.resolve("z"), "2")));
    Source each = Source.ofFiles(FEED, settings(), surroundings(camel()), files, false);
    Source whole = Source.ofFiles(FEED, settings(), surroundings(camel()), files, true);
    List<Delivery> two = awaitWaiting(each, 2);
    Delivery one = awaitOne(whole);
    assertThat(names(two)).containsExactly("a.csv", "a.csv");
    assertThat(one.files()).extracting(SourceFile::name).containsExactly("x/a.csv", "y/a.csv");
    assertThat(two).extracting(Delivery::id).doesNotContain(one.id());
    write(files.get(0), "11");
    assertThat(each.changed(two)).containsExactly(two.get(0));
    each.archive(two.subList(0, 1));
    refuse(each, two.get(1));
    assertThat(each.waiting(1).deliveries()).isZero();
    assertThat(text(each.deadLetters().get(0).open("files/a.csv"))).isEqualTo("2");
    assertThat(files).allMatch(Files::exists);
  }
}
