package io.sluice.monitor;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Registers an MBean for each feed. */
final class FeedBeans {
  static final String DOMAIN = "io.sluice";

  private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
  private final List<ObjectName> registered = new ArrayList<>();

  void register(Board board) {
    try {
      for (String feed : board.names()) {
        // A broken feed is named after its file, which may be called anything.
        ObjectName name =
            new ObjectName(
                DOMAIN
                    + ":type=Feed,name="
                    + (feed.matches("[\\w-]+") ? feed : ObjectName.quote(feed)));
        server.registerMBean(new FeedBean(board, feed), name);
        registered.add(name);
      }
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
  }

  void unregister() {
    try {
      for (ObjectName name : registered) {
        server.unregisterMBean(name);
      }
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
  }
}
