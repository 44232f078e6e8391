package io.sluice.faults;

import io.sluice.cli.Sluice;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.Callable;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Runs Sluice, and once its input is closed prints all that a JMX console could read. */
public final class ShowingJmx {
  static final String END = "End of JMX";

  private ShowingJmx() {}

  public static void main(String[] arguments) throws IOException, JMException {
    new Thread(() -> Sluice.main(arguments)).start();
    System.in.transferTo(OutputStream.nullOutputStream());
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    for (ObjectName bean : server.queryNames(null, null)) {
      for (MBeanAttributeInfo attribute : server.getMBeanInfo(bean).getAttributes()) {
        show(bean, attribute.getName(), () -> server.getAttribute(bean, attribute.getName()));
      }
      for (MBeanOperationInfo operation : server.getMBeanInfo(bean).getOperations()) {
        if (operation.getSignature().length == 0
            && operation.getName().matches("(dump|list|browse)[A-Z].*|browse")) {
          show(
              bean,
              operation.getName(),
              () -> server.invoke(bean, operation.getName(), null, null));
        }
      }
    }
    System.out.println(END);
  }

  private static void show(ObjectName bean, String name, Callable<Object> read) {
    Object value;
    try {
      value = read.call();
    } catch (Exception refusal) {
      value = refusal;
    }
    System.out.println(
        "JMX " + bean + " " + name + " = " + Arrays.deepToString(new Object[] {value}));
  }
}
