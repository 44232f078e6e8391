package io.sluice.cli;

import io.sluice.warehouse.Warehouse;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class SqlCommand extends Command {
  private String query = "";

  SqlCommand() {
    super("sql", "Runs a statement and prints its result.");
  }

  @Override
  protected void declare(Syntax syntax) {
    syntax.operands("QUERY", 1, 1, text -> query = text);
  }

  @Override
  protected int call() throws SQLException {
    List<List<@Nullable String>> lines = new ArrayList<>();
    try (Warehouse warehouse = new Warehouse(config().setup().warehouse(), 1)) {
      warehouse.show(query, lines::add);
    }
    List<List<@Nullable String>> rows = lines.subList(1, lines.size());
    if (json) {
      out().println(Json.line(Json.object("columns", lines.getFirst(), "rows", rows)));
    } else {
      TextTable table = new TextTable(cells(lines.getFirst()));
      rows.forEach(row -> table.add((Object[]) cells(row)));
      table.print(out());
    }
    return DONE;
  }

  private static String[] cells(List<@Nullable String> line) {
    return line.stream().map(cell -> cell == null ? "NULL" : cell).toArray(String[]::new);
  }
}
