package io.sluice.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.settings.Mistakes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceSettingsTest {
  private static SourceSettings read(String pairs) {
    return Bench.settings(Path.of("/etc/sluice"), List.of(pairs.split(" ")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "from=../inbox | /etc/inbox | ARCHIVE | PT5S",
        "from=sftp://me@corp.example@host:2222/out sftp.key=id | sftp://me@corp.example@host:2222/out/ | ARCHIVE | PT30S",
        "from=sftp://me@[::1] sftp.key=id | sftp://me@[::1]/~/ | ARCHIVE | PT30S",
        "from=s3://bucket/in | s3://bucket/in/ | KEEP | PT0S"
      })
  void eachKindOfSourceHasItsDefaults(
      String pairs, String url, SourceSettings.After after, Duration settle) {
    SourceSettings settings = read(pairs);
    assertThat(settings.from().orElseThrow()).hasToString(url);
    assertThat(settings.after()).isEqualTo(after);
    assertThat(settings.ready().settle()).isEqualTo(settle);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "from=sftp://me:hunter2@host/out | goes in sftp.password",
        "from=ftp://me:hunter2@host/out | expected a directory",
        "from=sftp://me@host/out | needs sftp.password or sftp.key",
        "sftp.passphrase=hunter2 | needs sftp.key",
        "from=s3://bucket/in after=archive | must be keep",
        "deadLetters.url=sftp://me@host/dead | must be a directory or an s3",
        "ready.marker=done | {name}.done",
        "ready.marker={name} | {name}.done",
        "ready.marker=../{name}.done | no folder",
        "ready.marker=.done ready.groupMarker=_SUCCESS | choose one",
        "control.file=.ctl | goes together",
        "control.file=.ctl control.rows=\\d+ | one group",
        "include=[a | expected a glob",
        "startFrom=2024-03-01T08:00:00 | expected 2024-03-01"
      })
  void aMistakeIsNamedWithoutItsSecret(String pairs, String words) {
    assertThatThrownBy(() -> read(pairs))
        .isInstanceOf(Mistakes.class)
        .hasMessageContaining(words)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "*.csv,x/y/A.CSV,true",
    "**/*.csv,a.csv,true",
    "x/*.csv,x/a.csv,true",
    "x/*.csv,x/y/a.csv,false",
    "x/*.csv,y/x/a.csv,false"
  })
  void aGlobMatchesNamesUnlessItHasASlash(String glob, String path, boolean matches) {
    assertThat(new Glob(glob).matches(path)).isEqualTo(matches);
  }
}
