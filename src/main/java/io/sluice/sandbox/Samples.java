package io.sluice.sandbox;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The demo's made-up files: two that are good, one that is not, and one to upsert. */
final class Samples {
  private static final List<String> PRODUCTS =
      List.of("anchor", "buoy", "\"rope, 20 m\"", "paddle", "lantern");

  private Samples() {}

  /** Returns how many files there are. */
  static int writeTo(Path inbox) throws IOException {
    Map<String, String> files =
        Map.of(
            "orders/orders-january.csv",
            orders(1, 200_000, ','),
            "orders/orders-february.csv",
            orders(2, 50_000, ';').replace("\n", "\r\n"),
            "orders/orders-damaged.csv",
            orders(3, 3, ',')
                + "3000004,17,2024-02-30,buoy,2,9.50\n3000005,18,2024-03-02,buoy,many,9.50\n",
            "customers/customers.csv",
            "Customer ID,Postcode,Active\n1,01067,true\n2,20095,true\n1,01069,false\n");
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = inbox.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    return files.size();
  }

  private static String orders(int month, int rows, char separator) {
    Random random = new Random(month);
    StringBuilder text =
        new StringBuilder(
            "order_id,customer_id,ordered_on,product,quantity,price\n".replace(',', separator));
    for (int row = 1; row <= rows; row++) {
      text.append(
              String.join(
                  String.valueOf(separator),
                  String.valueOf(month * 1_000_000 + row),
                  String.valueOf(1 + random.nextInt(5000)),
                  LocalDate.of(2024, month, 1 + random.nextInt(28)).toString(),
                  PRODUCTS.get(random.nextInt(PRODUCTS.size())),
                  String.valueOf(1 + random.nextInt(9)),
                  BigDecimal.valueOf(100 + random.nextInt(20_000), 2).toString()))
          .append('\n');
    }
    return text.toString();
  }
}
