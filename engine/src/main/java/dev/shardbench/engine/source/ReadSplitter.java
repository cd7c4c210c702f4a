package dev.shardbench.engine.source;

import static java.util.function.Predicate.not;

import dev.shardbench.engine.source.Predicate.Operator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Splits a read into calls that a store can answer, and applies the filters that it cannot. */
public final class ReadSplitter {
  /** The most keys in one call, which is Elasticsearch's default limit on a terms query. */
  public static final int MAX_KEYS = 65_536;

  private ReadSplitter() {}

  /**
   * Makes one call for each chunk of keys. The read that {@code call} gets has no key set: its last
   * predicate holds the chunk.
   *
   * @param unsearchable columns that the store can return but not filter; they are filtered here
   */
  public static void split(
      Read read,
      Set<String> unsearchable,
      ReadCounters counters,
      Consumer<Batch> batches,
      BiConsumer<Read, Consumer<Batch>> call) {
    List<Predicate> pushed = new ArrayList<>();
    List<Predicate> residual = new ArrayList<>();
    for (Predicate predicate : read.predicates()) {
      (unsearchable.contains(predicate.column()) ? residual : pushed).add(predicate);
    }
    Read.KeySet keys = read.keys();
    if (keys != null && keys.values().isEmpty()) {
      return;
    }
    List<Check> checks = new ArrayList<>(residual.stream().map(Check::of).toList());
    if (keys == null || unsearchable.contains(keys.column())) {
      if (keys != null) {
        checks.add(Check.of(new Predicate(keys.column(), Operator.IN, keys.values())));
      }
      callOnce(read, pushed, checks, batches, call);
      return;
    }
    Set<Object> sent = new HashSet<>();
    for (int from = 0; from < keys.values().size(); from += MAX_KEYS) {
      List<Object> chunk =
          keys.values().subList(from, Math.min(from + MAX_KEYS, keys.values().size()));
      List<Predicate> predicates = new ArrayList<>(pushed);
      predicates.add(new Predicate(keys.column(), Operator.IN, chunk));
      List<Check> all = new ArrayList<>(checks);
      if (from > 0) {
        // A row with several keys has been delivered already if an earlier chunk held one of them.
        sent.addAll(keys.values().subList(from - MAX_KEYS, from));
        all.add(new Check(keys.column(), sent::contains, false));
      }
      counters.addKeys(chunk.size());
      callOnce(read, predicates, all, batches, call);
    }
  }

  private static void callOnce(
      Read read,
      List<Predicate> predicates,
      List<Check> checks,
      Consumer<Batch> batches,
      BiConsumer<Read, Consumer<Batch>> call) {
    if (checks.isEmpty()) {
      call.accept(new Read(read.table(), read.columns(), predicates, null, read.top()), batches);
      return;
    }
    List<String> columns = new ArrayList<>(read.columns());
    checks.stream().map(Check::column).filter(not(columns::contains)).forEach(columns::add);
    call.accept(
        new Read(read.table(), columns, predicates, null, null),
        batch -> {
          IntStream rows = IntStream.range(0, batch.rows());
          for (Check check : checks) {
            rows = rows.filter(check.on(batch.column(columns.indexOf(check.column()))));
          }
          int[] kept = rows.toArray();
          List<Column> wanted = batch.columns().subList(0, read.columns().size());
          if (kept.length > 0) {
            batches.accept(new Batch(kept.length, wanted.stream().map(c -> c.keep(kept)).toList()));
          }
        });
  }

  /** Keeps the rows where some value passes the test, or if not {@code wanted}, where none does. */
  private record Check(String column, java.util.function.Predicate<Object> test, boolean wanted) {
    static Check of(Predicate predicate) {
      return new Check(
          predicate.column(),
          predicate.operator() == Operator.IN
              ? new HashSet<>(predicate.operands())::contains
              : value -> predicate.operator().holds(value, predicate.operand()),
          true);
    }

    IntPredicate on(Column values) {
      return row -> {
        for (int i = values.start(row); i < values.end(row); i++) {
          if (test.test(values.valueAt(i))) {
            return wanted;
          }
        }
        return !wanted;
      };
    }
  }
}
