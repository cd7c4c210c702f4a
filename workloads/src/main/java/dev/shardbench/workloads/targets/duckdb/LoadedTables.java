package dev.shardbench.workloads.targets.duckdb;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.workloads.database.Database;
import dev.shardbench.workloads.database.DuckDbFile;
import dev.shardbench.workloads.targets.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A database of ours with some tables in it. Variants that need the same one share it. */
public record LoadedTables(Database database, List<IndexLayout> layouts) {
  public static LoadedTables inDuckDb(
      Map<String, Dataset> tables,
      Map<String, List<String>> keys,
      List<String> enums,
      Resources resources) {
    String kind = enums.isEmpty() ? "duckdb" : "duckdb with enums " + enums;
    Supplier<Database> starter =
        () ->
            new DuckDbFile(resources.scratch().newFolder("duckdb").resolve("tables.duckdb"), enums);
    return in(kind, null, starter, tables, keys, resources);
  }

  /** {@code keys} are, for each table, the columns that its rows are looked up by. */
  public static LoadedTables in(
      String kind,
      @Nullable String image,
      Supplier<Database> starter,
      Map<String, Dataset> tables,
      Map<String, List<String>> keys,
      Resources resources) {
    Supplier<LoadedTables> loader = () -> load(kind, starter.get(), tables, keys, resources);
    return resources.shared(LoadedTables.class, loader, kind, image, tables, keys);
  }

  private static LoadedTables load(
      String kind,
      Database database,
      Map<String, Dataset> tables,
      Map<String, List<String>> keys,
      Resources resources) {
    resources.onClose(database::close);
    List<IndexLayout> layouts = new ArrayList<>();
    for (Map.Entry<String, Dataset> entry : tables.entrySet()) {
      String table = entry.getKey();
      resources.progress().step("Loading " + table + " into " + kind);
      long start = System.nanoTime();
      Database.Loaded loaded =
          database.load(table, entry.getValue(), keys.getOrDefault(table, List.of()));
      double seconds = (System.nanoTime() - start) / 1e9;
      ShardLayout whole = new ShardLayout(loaded.rows(), 0, 0);
      layouts.add(new IndexLayout(table, seconds, loaded.bytes(), List.of(whole)));
    }
    return new LoadedTables(database, layouts);
  }
}
