package io.sluice.format.parquet;

import io.sluice.format.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.VariantLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/**
 * A field of a Parquet schema, and the stored columns from which its values are put together.
 *
 * @param defined the definition level from which the field has a value
 * @param repeats the repetition level at which the field, if it is repeated, has another value
 * @param firstLeaf the index of the first stored column at or below the field
 * @param endLeaf one past the last
 */
record Shape(
    String name,
    Form form,
    boolean repeated,
    int defined,
    int repeats,
    int firstLeaf,
    int endLeaf,
    List<Shape> children) {

  enum Form {
    SCALAR,
    STRUCT,
    /** A level of a list or map that only leads to its one child. */
    WRAPPER,
    /** One key and its value. */
    MAP_ENTRY
  }

  /** The fields of a file's schema. Adds the stored columns to {@code leaves}, in file order. */
  static List<Shape> fieldsOf(String file, GroupType schema, List<ColumnDescriptor> leaves) {
    return schema.getFields().stream().map(field -> of(file, field, schema, 0, 0, leaves)).toList();
  }

  private static Shape of(
      String file,
      Type type,
      GroupType parent,
      int definedAbove,
      int repeatsAbove,
      List<ColumnDescriptor> leaves) {
    boolean repeated = type.isRepetition(Repetition.REPEATED);
    int defined = definedAbove + (type.isRepetition(Repetition.REQUIRED) ? 0 : 1);
    int repeats = repeatsAbove + (repeated ? 1 : 0);
    int firstLeaf = leaves.size();
    List<Shape> children = new ArrayList<>();
    if (type.isPrimitive()) {
      leaves.add(
          new ColumnDescriptor(
              new String[] {type.getName()}, type.asPrimitiveType(), repeats, defined));
    } else if (type.getLogicalTypeAnnotation() instanceof VariantLogicalTypeAnnotation) {
      throw Refusal.of(
          file,
          0,
          "unsupported-format",
          "the field \"" + type.getName() + "\" is a Parquet VARIANT",
          "Write it as JSON text.");
    } else {
      for (Type child : type.asGroupType().getFields()) {
        children.add(of(file, child, type.asGroupType(), defined, repeats, leaves));
      }
    }
    Form form = type.isPrimitive() ? Form.SCALAR : formOf(type.asGroupType(), parent);
    return new Shape(
        type.getName(),
        form,
        repeated,
        defined,
        repeats,
        firstLeaf,
        leaves.size(),
        List.copyOf(children));
  }

  /** Follows the format's rules for the older ways of writing lists and maps. */
  private static Form formOf(GroupType group, GroupType parent) {
    if ((isList(group) || isMap(group))
        && group.getFieldCount() == 1
        && group.getType(0).isRepetition(Repetition.REPEATED)) {
      return Form.WRAPPER;
    }
    if (!group.isRepetition(Repetition.REPEATED) || parent.getFieldCount() != 1) {
      return Form.STRUCT;
    }
    if (isMap(parent) && group.getFieldCount() == 2 && group.getType(0).isPrimitive()) {
      return Form.MAP_ENTRY;
    }
    boolean isElement =
        group.getFieldCount() != 1
            || group.getType(0).isRepetition(Repetition.REPEATED)
            || group.getName().equals("array")
            || group.getName().equals(parent.getName() + "_tuple");
    return (isList(parent) || isMap(parent)) && !isElement ? Form.WRAPPER : Form.STRUCT;
  }

  private static boolean isList(GroupType group) {
    return group.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation;
  }

  private static boolean isMap(GroupType group) {
    return group.getLogicalTypeAnnotation() instanceof MapLogicalTypeAnnotation
        || group.getLogicalTypeAnnotation() instanceof MapKeyValueTypeAnnotation;
  }

  boolean isNested() {
    return repeated || form != Form.SCALAR;
  }
}
