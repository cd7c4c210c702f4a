package dev.shardbench.workloads.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.NumericDomain;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Predicate.Operator;
import dev.shardbench.engine.source.TableSchema;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A field of Elasticsearch, and the query clause that stands for a predicate on it.
 *
 * @param sourcePath where {@code _source} has its values, or null if it does not have them all
 * @param fromSource whether a read needs {@code _source}, since doc values are absent or may differ
 * @param searchName the field that holds its values in the index, if one does
 * @param maxIndexedLength for text, the length beyond which that field leaves a value out
 * @param exact false if that field may also match a document by a value that was not stored
 * @param refusal why the field cannot be read, if it cannot
 */
record SearchField(
    String mappedType,
    ColumnType type,
    @Nullable String sourcePath,
    boolean fromSource,
    @Nullable String searchName,
    int maxIndexedLength,
    boolean exact,
    @Nullable String refusal) {

  static final String DATE_FORMAT = "strict_date_optional_time_nanos";
  static final SearchField ID =
      new SearchField(
          TableSchema.ID,
          ColumnType.TEXT,
          null,
          false,
          TableSchema.ID,
          Integer.MAX_VALUE,
          true,
          null);

  /** Dates take one clause each, and a query may have 1,024 clauses in all. */
  private static final int MAX_DATES = 256;

  private static final int MAX_PATTERN_LENGTH = 200;
  private static final NumericDomain MILLISECONDS =
      new NumericDomain(
          BigDecimal.valueOf(1000),
          BigDecimal.valueOf(Instant.parse("0000-01-01T00:00:00Z").toEpochMilli()),
          BigDecimal.valueOf(Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli()));

  /** This field and the one of the same name and type in another index, as one column. */
  SearchField merge(SearchField other) {
    boolean sameSearch =
        mappedType.equals(other.mappedType) && Objects.equals(searchName, other.searchName);
    return new SearchField(
        mappedType,
        type,
        Objects.equals(sourcePath, other.sourcePath) ? sourcePath : null,
        fromSource || other.fromSource,
        sameSearch ? searchName : null,
        Math.min(maxIndexedLength, other.maxIndexedLength),
        exact && other.exact,
        refusal == null ? other.refusal : refusal);
  }

  /** Null if the field can be read. */
  @Nullable String whyUnreadable() {
    return refusal == null && fromSource && sourcePath == null
        ? "_source does not hold it, and doc values do not hold it as it was stored"
        : refusal;
  }

  /** Whether a read asks the server for the indexed values, to return them or to check them. */
  boolean needsIndexedValues() {
    return !equals(ID) && !(fromSource && (type == ColumnType.TEXT || type == ColumnType.DOUBLE));
  }

  /** Whether a read leaves the predicate to the server, and does not check it row by row. */
  boolean shouldSearch(Predicate predicate) {
    return canSearch(predicate) && isFewClauses(predicate);
  }

  /** Whether the server would select exactly the rows that the predicate does. */
  boolean canSearch(Predicate predicate) {
    return exact && findsAll(predicate);
  }

  /** For a predicate that is checked row by row, a wider one that the server can search for. */
  Optional<Predicate> widened(Predicate predicate) {
    Operator operator = predicate.operator();
    if (!findsAll(predicate)
        || !isFewClauses(predicate)
        || operator == Operator.NE
        || (type == ColumnType.TEXT && !isEquality(operator))) {
      return Optional.empty();
    }
    // Rounding keeps the order of numbers, but may make two of them equal.
    Operator inclusive =
        switch (operator) {
          case GT -> Operator.GTE;
          case LT -> Operator.LTE;
          default -> operator;
        };
    return Optional.of(new Predicate(predicate.column(), inclusive, predicate.operands()));
  }

  private boolean findsAll(Predicate predicate) {
    Operator operator = predicate.operator();
    List<Object> operands = predicate.operands();
    if (searchName == null) {
      return false;
    }
    double largest = mappedType.equals("float") ? Float.MAX_VALUE : Double.MAX_VALUE;
    boolean holdsAll = mappedType.equals("keyword") && maxIndexedLength == Integer.MAX_VALUE;
    return switch (type) {
      case FLOAT, DOUBLE ->
          operands.stream().allMatch(operand -> Math.abs((Double) operand) <= largest);
      case TEXT ->
          holdsAll
              ? operator != Operator.INCLUDES || fit(operands, MAX_PATTERN_LENGTH)
              : isEquality(operator) && fit(operands, maxIndexedLength);
      default -> true;
    };
  }

  private boolean isFewClauses(Predicate predicate) {
    return type != ColumnType.TIMESTAMP || predicate.operands().size() <= MAX_DATES;
  }

  private static boolean isEquality(Operator operator) {
    return operator == Operator.EQ || operator == Operator.IN;
  }

  /** The clause for a predicate that {@link #canSearch}, or that has been {@link #widened}. */
  JsonNode clause(Predicate given, int maxTerms) {
    NumericDomain grid = grid();
    Predicate predicate = grid == null ? given : grid.fit(given);
    // The server refuses to look for an empty id, which no document has.
    List<Object> operands =
        equals(ID)
            ? predicate.operands().stream().filter(id -> !id.equals("")).toList()
            : predicate.operands();
    ObjectNode clause = JsonNodeFactory.instance.objectNode();
    if (operands.isEmpty()) {
      clause.putObject("match_none");
      return clause;
    }
    ArrayNode any = clause.putObject("bool").putArray("should");
    switch (predicate.operator()) {
      case EQ, IN -> addEqualities(any, operands, maxTerms);
      case NE -> {
        range(any).set("lt", json(operands.get(0)));
        range(any).set("gt", json(operands.get(0)));
      }
      case GT -> range(any).set("gt", json(operands.get(0)));
      case GTE -> range(any).set("gte", json(operands.get(0)));
      case LT -> range(any).set("lt", json(operands.get(0)));
      case LTE -> range(any).set("lte", json(operands.get(0)));
      case INCLUDES -> {
        String literal = operands.get(0).toString().replaceAll("[*?\\\\]", "\\\\$0");
        any.addObject().putObject("wildcard").put(searchName, "*" + literal + "*");
      }
    }
    return any.size() == 1 ? any.get(0) : clause;
  }

  private void addEqualities(ArrayNode any, List<Object> operands, int maxTerms) {
    if (type == ColumnType.TIMESTAMP) {
      // A terms query would read them in the mapping's format.
      operands.forEach(
          date -> range(any).<ObjectNode>set("gte", json(date)).set("lte", json(date)));
      return;
    }
    for (int from = 0; from < operands.size(); from += maxTerms) {
      ArrayNode terms = any.addObject().putObject("terms").putArray(searchName);
      operands
          .subList(from, (int) Math.min((long) from + maxTerms, operands.size()))
          .forEach(operand -> terms.add(json(operand)));
    }
  }

  private ObjectNode range(ArrayNode any) {
    ObjectNode range = any.addObject().putObject("range").putObject(searchName);
    return type == ColumnType.TIMESTAMP ? range.put("format", DATE_FORMAT) : range;
  }

  private JsonNode json(Object operand) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (type) {
      case INTEGER -> nodes.numberNode(((BigDecimal) operand).longValue());
      case FLOAT, DOUBLE -> nodes.numberNode((Double) operand);
      case BOOLEAN -> nodes.booleanNode((Boolean) operand);
      case TIMESTAMP ->
          nodes.textNode(Instant.ofEpochMilli(((BigDecimal) operand).longValue()).toString());
      case DECIMAL -> nodes.textNode(((BigDecimal) operand).toPlainString());
      case TEXT, UUID -> nodes.textNode(operand.toString());
    };
  }

  private @Nullable NumericDomain grid() {
    return switch (mappedType) {
      case "byte" -> NumericDomain.signed(8, BigDecimal.ONE);
      case "short" -> NumericDomain.signed(16, BigDecimal.ONE);
      case "integer" -> NumericDomain.signed(32, BigDecimal.ONE);
      case "long" -> NumericDomain.signed(64, BigDecimal.ONE);
      case "unsigned_long" -> NumericDomain.unsigned(64, BigDecimal.ONE);
      case "date" -> MILLISECONDS;
      default -> null;
    };
  }

  private static boolean fit(List<Object> texts, int length) {
    return texts.stream().map(Object::toString).allMatch(text -> text.length() <= length);
  }
}
