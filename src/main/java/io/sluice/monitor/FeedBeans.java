package io.sluice.monitor;

import java.lang.management.ManagementFactory;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.springframework.jmx.export.annotation.AnnotationMBeanExporter;

/** Registers an MBean for each feed. Spring's exporter gives operations named parameters. */
final class FeedBeans {
  static final String DOMAIN = "io.sluice";

  private final AnnotationMBeanExporter exporter = new AnnotationMBeanExporter();

  FeedBeans(Board board) {
    exporter.setServer(ManagementFactory.getPlatformMBeanServer());
    board
        .names()
        .forEach(feed -> exporter.registerManagedResource(new FeedBean(board, feed), name(feed)));
  }

  /** A broken feed is named after its file, which may be called anything. */
  private static ObjectName name(String feed) {
    try {
      return new ObjectName(
          DOMAIN + ":type=Feed,name=" + (feed.matches("[\\w-]+") ? feed : ObjectName.quote(feed)));
    } catch (MalformedObjectNameException e) {
      throw new IllegalArgumentException(e);
    }
  }

  void unregister() {
    exporter.destroy();
  }
}
