package io.sluice.settings;

import io.sluice.model.Masking;
import io.sluice.model.SluiceException;
import java.util.function.Supplier;

/** A password or key. It is looked up at each use, so one that rotates needs no restart. */
public final class Secret {
  public static final Form<Secret> FORM =
      new Form<>(Secret::read, secret -> "", Form.TEXT.schema());

  private final String place;
  private final Supplier<String> current;

  private Secret(String place, Supplier<String> current) {
    this.place = place;
    this.current = current;
  }

  private static Secret read(Value value) {
    if (value instanceof Value.Lookup lookup) {
      return new Secret(value.place(), lookup.current());
    }
    String text = Form.TEXT.reader().apply(value);
    return new Secret(value.place(), () -> text);
  }

  public String reveal() {
    try {
      return Masking.remember(current.get());
    } catch (IllegalArgumentException e) {
      throw SluiceException.blocked(place + ": " + e.getMessage());
    }
  }

  @Override
  public String toString() {
    return Masking.MASK;
  }
}
