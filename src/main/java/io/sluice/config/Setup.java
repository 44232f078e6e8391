package io.sluice.config;

import io.sluice.settings.Section;
import io.sluice.staging.AwsSettings;
import io.sluice.staging.StagingSettings;
import io.sluice.warehouse.WarehouseSettings;
import java.nio.file.Path;
import java.util.List;

/**
 * What all feeds share: the warehouse, the staging prefix, the instance's bounds and its
 * monitoring.
 */
public record Setup(
    WarehouseSettings warehouse,
    StagingSettings staging,
    AwsSettings aws,
    ServiceSettings service,
    WebSettings web,
    List<AlertSettings> alerts) {
  static Setup read(Section root, Path directory) {
    return new Setup(
        WarehouseSettings.read(root.section("warehouse")),
        StagingSettings.read(root.section("staging")),
        AwsSettings.read(root.section("aws")),
        ServiceSettings.read(root.section("service"), directory),
        WebSettings.read(root.section("web")),
        AlertSettings.readAll(root));
  }
}
