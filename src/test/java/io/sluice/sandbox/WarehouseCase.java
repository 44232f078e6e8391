package io.sluice.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import software.amazon.awssdk.core.sync.RequestBody;

/** Gives each test of the warehouse two connections, and a schema and an S3 folder of its own. */
@Timeout(60)
abstract class WarehouseCase {
  final Sandbox sandbox = Sandboxes.provisioned();
  final WarehouseFaults faults = Sandboxes.faults(sandbox).warehouse();
  final String schema = "s" + UUID.randomUUID().toString().replace("-", "");
  final String folder = "s3://" + sandbox.bucket() + "/" + schema + "/";
  final Client db = new Client(sandbox);
  final Client other = new Client(sandbox);

  @BeforeEach
  void createSchema() throws SQLException {
    db.run("CREATE SCHEMA " + schema, "SET search_path TO " + schema);
    other.run("SET search_path TO " + schema);
  }

  @AfterEach
  void disconnect() throws SQLException {
    faults.clear();
    db.close();
    other.close();
  }

  void put(String name, String text) {
    put(name, text.getBytes(UTF_8));
  }

  void put(String name, byte[] bytes) {
    sandbox
        .s3Client()
        .putObject(
            put -> put.bucket(sandbox.bucket()).key(schema + "/" + name),
            RequestBody.fromBytes(bytes));
  }

  String copy(String target, String name, String options) {
    return "COPY " + target + " FROM '" + folder + name + "' IAM_ROLE default " + options;
  }
}
