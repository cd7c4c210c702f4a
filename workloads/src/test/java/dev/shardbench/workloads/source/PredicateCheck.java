package dev.shardbench.workloads.source;

import static dev.shardbench.workloads.source.Store.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Predicate.Operator;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.Source;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Checks that what a source filters and orders is what {@link Keys} makes of all its rows. */
final class PredicateCheck {
  private PredicateCheck() {}

  static void onEveryColumn(Source source, String table) {
    for (Map.Entry<String, ColumnType> entry : source.describe(table).columns().entrySet()) {
      List<String> column = List.of(entry.getKey());
      List<List<List<Object>>> all = rows(source, Read.of(table, column), new ReadCounters());
      List<Object> stored =
          all.stream()
              .flatMap(row -> row.get(0).stream())
              .distinct()
              .sorted(Keys::compare)
              .toList();
      assertThat(stored).as(entry.getKey()).isNotEmpty();
      List<Object> operands =
          Stream.concat(
                  Stream.of(stored.get(0), stored.get(stored.size() - 1)),
                  awkward(entry.getValue(), stored.get(0)))
              .distinct()
              .toList();
      for (Predicate predicate : predicates(entry.getKey(), entry.getValue(), operands)) {
        assertThat(
                rows(
                    source,
                    new Read(table, column, List.of(predicate), null, null),
                    new ReadCounters()))
            .as(predicate.toString())
            .containsExactlyInAnyOrderElementsOf(
                all.stream().filter(row -> holds(predicate, row.get(0))).toList());
      }
      for (boolean descending : new boolean[] {false, true}) {
        Comparator<Object> order = descending ? (a, b) -> Keys.compare(b, a) : Keys::compare;
        Read top = new Read(table, column, List.of(), null, new Read.Top(column, descending, 1));
        assertThat(
                rows(source, top, new ReadCounters()).stream().flatMap(row -> row.get(0).stream()))
            .as(top.toString())
            .contains(stored.stream().min(order).orElseThrow());
      }
    }
  }

  private static List<Predicate> predicates(String column, ColumnType type, List<Object> operands) {
    List<Predicate> predicates = new ArrayList<>();
    predicates.add(new Predicate(column, Operator.IN, operands));
    predicates.add(new Predicate(column, Operator.IN, List.of()));
    for (Operator operator : Operator.values()) {
      if (operator != Operator.IN && (operator != Operator.INCLUDES || type == ColumnType.TEXT)) {
        operands.forEach(operand -> predicates.add(new Predicate(column, operator, operand)));
      }
    }
    return predicates;
  }

  /** Operands that a careless store would round, wrap or fold onto a stored value. */
  private static Stream<Object> awkward(ColumnType type, Object stored) {
    return switch (type) {
      case INTEGER -> Stream.of((Long) stored + (1L << 32), Long.MAX_VALUE);
      case DECIMAL ->
          Stream.of(((BigDecimal) stored).add(new BigDecimal("0.0001")), new BigDecimal("-1e50"));
      case FLOAT, DOUBLE -> Stream.of(0.0, 0.1);
      case TEXT -> Stream.of("fox", "\uFF21");
      case UUID -> Stream.of(UUID.fromString("80000000-0000-0000-0000-000000000000"));
      case BOOLEAN -> Stream.of();
      case TIMESTAMP ->
          Stream.of(((Instant) stored).plusNanos(1000), Instant.parse("1900-01-01T00:00:00Z"));
    };
  }

  private static boolean holds(Predicate predicate, List<Object> values) {
    return values.stream()
        .anyMatch(
            value ->
                predicate.operands().stream()
                    .anyMatch(operand -> predicate.operator().holds(value, operand)));
  }
}
