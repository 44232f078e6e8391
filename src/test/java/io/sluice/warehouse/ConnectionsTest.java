package io.sluice.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazon.redshift.core.SocketFactoryFactory;
import com.amazon.redshift.util.RedshiftProperties;
import io.sluice.model.Masking;
import io.sluice.sandbox.Sandbox;
import io.sluice.sandbox.Sandboxes;
import io.sluice.settings.Section;
import io.sluice.settings.Value;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import jdk.net.ExtendedSocketOptions;
import org.junit.jupiter.api.Test;

class ConnectionsTest {
  @Test
  void aSilentConnectionIsProbedAfterAMinute() throws Exception {
    Properties driver =
        Warehouse.driverProperties("jdbc:redshift://host:5439/dev", Duration.ofDays(3));
    try (Socket socket =
        SocketFactoryFactory.getSocketFactory(new RedshiftProperties(driver, null))
            .createSocket()) {
      assertThat(socket.getKeepAlive()).isTrue();
      assertThat(socket.getOption(ExtendedSocketOptions.TCP_KEEPIDLE)).isEqualTo(60);
    }
  }

  @Test
  void aPasswordInTheUrlStaysMaskedHoweverOftenKeysRotate() {
    Sandbox sandbox = Sandboxes.provisioned();
    Value url =
        new Value.Scalar(
            "test",
            sandbox.jdbcUrl() + "&user=" + sandbox.user() + "&password=" + sandbox.password());
    WarehouseSettings settings =
        Section.read(new Value.Mapping("test", Map.of("url", url)), WarehouseSettings::read);
    IntStream.range(0, 1000).forEach(key -> Masking.remember("rotated-key-" + key));
    try (Warehouse warehouse = new Warehouse(settings, 1)) {
      warehouse.count("SELECT 1");
    }
    assertThat(Masking.apply(settings.url())).endsWith("password=***");
  }
}
