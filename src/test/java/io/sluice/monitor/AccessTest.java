package io.sluice.monitor;

import static io.sluice.monitor.Instance.send;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may do what on the web port. */
class AccessTest {
  private static final String CONTEXT =
      "org.apache.camel:context=sluice,type=context,name=\\'sluice\\'";

  private static Instance sluice;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    sluice = Instance.start(folder, "feeds: { silent: { from: silent, table: ops.silent } }");
  }

  @AfterAll
  static void stop() throws IOException {
    sluice.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "metrics",
        "hawtio/",
        "hawtio/user",
        "hawtio/jolokia/version",
        "health/",
        "health/live/../../metrics",
        "other"
      })
  void everythingButTheProbesAsksForTheLogin(String path) throws Exception {
    String password = sluice.monitor().login().password();
    assertThat(send(sluice.anonymous(path)).statusCode()).isEqualTo(401);
    for (String wrong :
        List.of(
            Instance.basic("sluice", ""),
            Instance.basic("sluice", password + "x"),
            Instance.basic("admin", password),
            "Basic")) {
      assertThat(send(sluice.anonymous(path).header("Authorization", wrong)).statusCode())
          .isEqualTo(401);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          200 | 'type':'read','mbean':'java.lang:type=Memory','attribute':'HeapMemoryUsage'
          200 | 'type':'exec','mbean':'io.sluice:type=Feed,name=silent','operation':'flush'
          200 | 'type':'exec','mbean':'CONTEXT','operation':'dumpRoutesAsXml()'
          403 | 'type':'exec','mbean':'CONTEXT','operation':'dumpRoutesAsXml(boolean)','arguments':[true]
          403 | 'type':'exec','mbean':'CONTEXT','operation':'requestStringBody','arguments':['log:x','x']
          403 | 'type':'exec','mbean':'CONTEXT','operation':'stop'
          403 | 'type':'write','mbean':'CONTEXT','attribute':'Tracing','value':true
          403 | 'type':'exec','mbean':'java.lang:type=Memory','operation':'gc'
          403 | 'type':'read','mbean':'java.lang:type=Runtime','attribute':'SystemProperties'
          403 | 'type':'exec','mbean':'com.sun.management:type=DiagnosticCommand','operation':'vmVersion'
          """)
  void jolokiaAllowsOnlyWatchingAndTheFeedsOperations(int status, String call) throws Exception {
    assertThat(send(sluice.jolokia("{" + call.replace("CONTEXT", CONTEXT) + "}")).body())
        .contains("\"status\":" + status);
  }

  @Test
  void jolokiaTakesOnlyCallsOfItsOwnOrigin() throws Exception {
    String call = "{'type':'version'}";
    String own = "http://" + sluice.monitor().address().getAuthority();
    assertThat(send(sluice.jolokia(call).header("Origin", own)).body()).contains("\"status\":200");
    assertThat(sluice.get("hawtio/jolokia/read/io.sluice:type=Feed,name=silent/State"))
        .contains("idle");
    for (var foreign :
        List.of(
            sluice.jolokia(call).header("Origin", "http://other.example"),
            sluice.jolokia(call).header("Origin", "null"),
            sluice.jolokia(call).header("Sec-Fetch-Site", "same-site"),
            sluice.request("hawtio/jolokia/exec/io.sluice:type=Feed,name=silent/pause"),
            sluice.request("hawtio/jolokia/?p=/exec/io.sluice:type=Feed,name=silent/pause"),
            sluice.request("hawtio/jolokia/version?callback=leak"))) {
      assertThat(send(foreign).statusCode()).as(foreign.build().toString()).isEqualTo(403);
    }
  }
}
