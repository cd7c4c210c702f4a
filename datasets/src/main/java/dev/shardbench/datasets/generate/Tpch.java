package dev.shardbench.datasets.generate;

import dev.shardbench.datasets.generate.GeneratedTable.Column;
import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.StreamSupport;

/**
 * The TPC-H tables. The standard fixes their values, so the seed plays no part. Comments come from
 * a pool of 1 MiB rather than the standard's 300 MiB, and only they differ from it.
 */
record Tpch(double scale, long documents) {
  private static final int TEXT_POOL_BYTES = 1 << 20;

  static GeneratedTable table(GeneratorSettings settings) {
    String name =
        settings.choice(
            "table", TpchTable.getTables().stream().map(TpchTable::getTableName).toList());
    double scale = settings.number("scale", 0.01, 0.001, 1000);
    return new Tpch(scale, settings.documents(Long.MAX_VALUE)).named(name);
  }

  private GeneratedTable named(String name) {
    Distributions words = Distributions.getDefaultDistributions();
    return switch (name) {
      case "customer" ->
          of(TpchTable.CUSTOMER, text -> new CustomerGenerator(scale, 1, 1, words, text));
      case "orders" -> of(TpchTable.ORDERS, text -> new OrderGenerator(scale, 1, 1, words, text));
      case "lineitem" ->
          of(TpchTable.LINE_ITEM, text -> new LineItemGenerator(scale, 1, 1, words, text));
      case "part" -> of(TpchTable.PART, text -> new PartGenerator(scale, 1, 1, words, text));
      case "partsupp" ->
          of(TpchTable.PART_SUPPLIER, text -> new PartSupplierGenerator(scale, 1, 1, text));
      case "supplier" ->
          of(TpchTable.SUPPLIER, text -> new SupplierGenerator(scale, 1, 1, words, text));
      case "nation" -> of(TpchTable.NATION, text -> new NationGenerator(words, text));
      case "region" -> of(TpchTable.REGION, text -> new RegionGenerator(words, text));
      default -> throw new IllegalStateException("No generator for the table " + name);
    };
  }

  private <E extends TpchEntity> GeneratedTable of(
      TpchTable<E> table, Function<TextPool, Iterable<E>> rows) {
    List<TpchColumn<E>> columns = table.getColumns();
    return new GeneratedTable(
        columns.stream().map(column -> new Column(column.getColumnName(), type(column))).toList(),
        random -> {
          TextPool text = new TextPool(TEXT_POOL_BYTES, Distributions.getDefaultDistributions());
          return StreamSupport.stream(rows.apply(text).spliterator(), false)
              .limit(documents)
              .map(row -> columns.stream().map(column -> value(column, row)).toList())
              .iterator();
        });
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "long";
      case INTEGER -> "integer";
      case DOUBLE -> "double";
      case DATE -> "date";
      case VARCHAR -> column.getColumnName().endsWith("_comment") ? "text" : "keyword";
    };
  }

  private static <E extends TpchEntity> Object value(TpchColumn<E> column, E row) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> column.getIdentifier(row);
      case INTEGER -> column.getInteger(row);
      case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2);
      case DATE -> LocalDate.ofEpochDay(column.getDate(row)).toString();
      case VARCHAR -> column.getString(row);
    };
  }
}
