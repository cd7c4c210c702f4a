package dev.shardbench.workloads.track.jinja;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.hubspot.jinjava.util.HasObjectTruthValue;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Python's rules for values. Null is Jinja's undefined, which is not {@code None}. */
final class Values {
  /** Of a text or a list that a template makes. */
  static final int MAX_SIZE = 32 << 20;

  enum None implements HasObjectTruthValue {
    NONE;

    @Override
    public boolean getObjectTruthValue() {
      return false;
    }

    @JsonValue
    @Nullable Object json() {
      return null;
    }
  }

  private Values() {}

  /** A parameter's value. */
  static Object of(JsonNode json) {
    if (json.isObject()) {
      Map<String, Object> members = new LinkedHashMap<>();
      json.forEachEntry((key, value) -> members.put(key, of(value)));
      return members;
    }
    return switch (json.getNodeType()) {
      case ARRAY ->
          json.valueStream().map(Values::of).collect(Collectors.toCollection(ArrayList::new));
      case NUMBER ->
          json.isIntegralNumber() ? (Object) json.longValue() : (Object) json.doubleValue();
      case BOOLEAN -> json.booleanValue();
      case STRING -> json.textValue();
      default -> None.NONE;
    };
  }

  static boolean isTrue(@Nullable Object value) {
    if (value instanceof Number || value instanceof Boolean) {
      return number(value).doubleValue() != 0;
    }
    if (value instanceof String text) {
      return !text.isEmpty();
    }
    return (value instanceof Collection || value instanceof Map)
        ? !list(value).isEmpty()
        : value != null && !None.NONE.equals(value);
  }

  static String text(@Nullable Object value) {
    return value == null ? "" : value instanceof String text ? text : literal(value);
  }

  private static String literal(@Nullable Object value) {
    if (value instanceof Map<?, ?> || value instanceof Collection<?>) {
      StringJoiner all =
          value instanceof Map
              ? new StringJoiner(", ", "{", "}")
              : new StringJoiner(", ", "[", "]");
      for (Object item : list(value)) {
        all.add(
            literal(item) + (value instanceof Map<?, ?> map ? ": " + literal(map.get(item)) : ""));
        requireSize(all.length());
      }
      return all.toString();
    }
    if (value instanceof Double real && Math.abs(real) < 1e16 && Math.abs(real) >= 1e-4) {
      String plain = BigDecimal.valueOf(real).stripTrailingZeros().toPlainString();
      return plain.contains(".") ? plain : plain + ".0";
    }
    if (value instanceof Boolean flag) {
      return flag ? "True" : "False";
    }
    return value instanceof String text
        ? "'" + text + "'"
        : value instanceof Number ? value.toString() : "None";
  }

  static Number number(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag ? 1L : 0L;
    }
    if (value instanceof Number number) {
      return number instanceof Double ? number : (Number) number.longValue();
    }
    throw expected("a number", value);
  }

  /** What a loop goes over: the keys of a map, and the characters of a text. */
  static List<@Nullable Object> list(@Nullable Object value) {
    if (value instanceof String text) {
      return new ArrayList<>(text.codePoints().mapToObj(Character::toString).toList());
    }
    if (value instanceof Map<?, ?> map) {
      return new ArrayList<>(map.keySet());
    }
    if (value instanceof Collection<?> items) {
      return new ArrayList<>(items);
    }
    if (value == null) {
      return new ArrayList<>();
    }
    throw expected("a list", value);
  }

  static boolean areEqual(@Nullable Object left, @Nullable Object right) {
    if (isNumber(left) && isNumber(right)) {
      return compare(left, right) == 0;
    }
    if (left instanceof List<?> one && right instanceof List<?> other) {
      return one.size() == other.size()
          && IntStream.range(0, one.size()).allMatch(i -> areEqual(one.get(i), other.get(i)));
    }
    if (left instanceof Map<?, ?> one && right instanceof Map<?, ?> other) {
      return one.keySet().equals(other.keySet())
          && one.keySet().stream().allMatch(key -> areEqual(one.get(key), other.get(key)));
    }
    return Objects.equals(left, right);
  }

  static int compare(@Nullable Object left, @Nullable Object right) {
    if (left instanceof String one && right instanceof String other) {
      return one.compareTo(other);
    }
    if (left instanceof List<?> one && right instanceof List<?> other) {
      return Arrays.compare(one.toArray(), other.toArray(), Values::compare);
    }
    return new BigDecimal(number(left).toString())
        .compareTo(new BigDecimal(number(right).toString()));
  }

  static boolean contains(@Nullable Object container, @Nullable Object item) {
    return container instanceof String text
        ? text.contains(text(item))
        : list(container).stream().anyMatch(each -> areEqual(each, item));
  }

  /** The operator is one of {@code + - * / // % **}. */
  static Object calculate(String operator, @Nullable Object left, @Nullable Object right) {
    if (operator.equals("+") && left instanceof String one && right instanceof String other) {
      return joined(List.of(one, other), "");
    }
    if (operator.equals("+") && left instanceof List<?> one && right instanceof List<?> other) {
      requireSize((long) one.size() + other.size());
      List<@Nullable Object> both = list(one);
      both.addAll(other);
      return both;
    }
    if (number(left) instanceof Long one
        && number(right) instanceof Long other
        && !operator.matches("/|\\*\\*")) {
      return switch (operator) {
        case "+" -> Math.addExact(one, other);
        case "-" -> Math.subtractExact(one, other);
        case "*" -> Math.multiplyExact(one, other);
        case "//" -> Math.floorDiv(one, other);
        default -> Math.floorMod(one, other);
      };
    }
    double one = number(left).doubleValue();
    double other = number(right).doubleValue();
    double result =
        switch (operator) {
          case "+" -> one + other;
          case "-" -> one - other;
          case "*" -> one * other;
          case "/" -> one / other;
          case "//" -> Math.floor(one / other);
          case "%" -> one - other * Math.floor(one / other);
          default -> Math.pow(one, other);
        };
    if (!Double.isFinite(result)) {
      throw new ArithmeticException("the result is not a number");
    }
    boolean whole =
        operator.equals("**")
            && number(left) instanceof Long
            && number(right) instanceof Long
            && other >= 0;
    return whole ? (Object) new BigDecimal(result).longValueExact() : (Object) result;
  }

  static String joined(List<? extends @Nullable Object> items, String separator) {
    StringJoiner text = new StringJoiner(separator);
    for (Object item : items) {
      requireSize(text.add(text(item)).length());
    }
    return text.toString();
  }

  static void requireSize(long size) {
    if (size > MAX_SIZE) {
      throw new IllegalArgumentException(
          "it makes a text or a list longer than " + (MAX_SIZE >> 20) + " million");
    }
  }

  static boolean isNumber(@Nullable Object value) {
    return value instanceof Number || value instanceof Boolean;
  }

  static IllegalArgumentException expected(String what, @Nullable Object value) {
    return new IllegalArgumentException(
        "expected "
            + what
            + ", but found "
            + (value == null ? "an undefined value" : literal(value)));
  }
}
