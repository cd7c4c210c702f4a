package dev.shardbench.workloads.answers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the text of an ES|QL query says of its rows and columns. It is read leniently: the server
 * has accepted it.
 */
final class EsqlQuery {
  private static final int DEFAULT_LIMIT = 1000;

  /** The server returns no more rows, whatever the LIMIT. */
  private static final int MAX_LIMIT = 10_000;

  private static final int DEFAULT_PRECISION_THRESHOLD = 3000;
  private static final int MAX_PRECISION_THRESHOLD = 40_000;

  /** Texts, comments, and names in backticks, which may hold either. */
  private static final Pattern QUOTED =
      Pattern.compile(
          "(?s)\"\"\".*?\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|//[^\\n]*+|/\\*.*?\\*/|`[^`]*+`");

  private static final Pattern COMMAND = Pattern.compile("(?s)(?i:INLINE\\s*+)?(\\w*+)\\s*+(.*)");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?s)(`[^`]*+`|[\\w.@]++)\\s*+=(?![=~])(.*)");
  private static final Pattern NAME = Pattern.compile("`[^`]*+`|[\\w.@]++");
  private static final Pattern CALL = Pattern.compile("(?s)(\\w++)\\s*+\\((.*)\\)");

  /** The functions whose results depend on the layout, the order of the rows, or the moment. */
  private static final Pattern VARYING_CALL =
      Pattern.compile(
          "(?i)\\b(PERCENTILE|MEDIAN|MEDIAN_ABSOLUTE_DEVIATION|COUNT_DISTINCT|PERCENTILE_OVER_TIME|COUNT_DISTINCT_OVER_TIME|SAMPLE|CATEGORIZE|FIRST|LAST|NOW)\\s*+\\(");

  /** These pick from, or join, a list by its order. */
  private static final Pattern ORDERED_CALL =
      Pattern.compile("(?i)\\bMV_(FIRST|LAST|SLICE|CONCAT|ZIP)\\s*+\\(\\s*+(?!MV_SORT\\b)");

  /**
   * What is known of a column.
   *
   * @param varies whether two right answers may differ in it by any amount
   * @param estimate the error that is usual, if it is an estimate and nothing more
   */
  record Column(boolean varies, @Nullable Tolerance estimate, boolean isCount) {
    private static final Column PLAIN = new Column(false, null, false);
    private static final Column VARYING = new Column(true, null, false);

    boolean isExact() {
      return !varies && estimate == null;
    }
  }

  private final Map<String, Column> columns = new HashMap<>();
  private final List<String> sortKeys = new ArrayList<>();
  private int limit = DEFAULT_LIMIT;
  private boolean limited;
  private boolean rowsVary;
  private boolean oneRow;

  EsqlQuery(String query) {

    String bare =
        QUOTED.matcher(query).replaceAll(found -> Matcher.quoteReplacement(bare(found.group())));
    for (String text : split(bare, "\\|")) {
      Matcher command = COMMAND.matcher(text);
      if (command.matches()) {
        read(command.group(1).toUpperCase(Locale.ROOT), command.group(2), command.start(1) > 0);
      }
    }
  }

  private static String bare(String quoted) {
    return quoted.startsWith("`") ? quoted : quoted.startsWith("/") ? " " : "\"\"";
  }

  private void read(String command, String rest, boolean inline) {
    switch (command) {
      case "SORT" -> {
        sortKeys.clear();
        split(rest, ",")
            .forEach(
                key ->
                    sortKeys.add(
                        key.replaceFirst("(?is)(\\s+(ASC|DESC))?(\\s+NULLS\\s+\\w+)?$", "")));
      }
      case "LIMIT" -> {
        // A parameter may stand for any number.
        int rows = rest.matches("\\d{1,9}") ? Integer.parseInt(rest) : 0;
        limit = Math.min(rows, limited ? limit : MAX_LIMIT);
        limited = true;
      }
      case "STATS" -> stats(split(rest, "(?i)\\bBY\\b"), inline);
      case "EVAL" -> split(rest, ",").forEach(this::define);
      case "RENAME" -> split(rest, ",").forEach(this::rename);
      case "WHERE" -> rowsVary |= limited || !isExact(rest);
      case "SAMPLE" -> rowsVary = true;
      default -> {}
    }
  }

  private void stats(List<String> halves, boolean inline) {
    List<String> groups = halves.size() > 1 ? split(halves.get(1), ",") : List.of();
    rowsVary |= limited || !groups.stream().allMatch(this::isExact);
    split(halves.get(0), ",").forEach(this::define);
    groups.forEach(this::define);
    if (!inline) {
      sortKeys.clear();
      oneRow = groups.isEmpty();
    }
  }

  private void rename(String clause) {
    List<String> names = split(clause, "(?i)\\bAS\\b");
    Matcher assignment = ASSIGNMENT.matcher(clause);
    if (names.size() == 1 && assignment.matches()) {
      names = List.of(assignment.group(2), assignment.group(1));
    }
    String from = key(names.get(0));
    String to = names.get(names.size() - 1);
    columns.put(key(to), column(from));
    sortKeys.replaceAll(each -> key(each).equals(from) ? to : each);
  }

  /** A column with no name is called by its expression. */
  private void define(String clause) {
    Matcher named = ASSIGNMENT.matcher(clause);
    boolean hasName = named.matches();
    String expression = split(hasName ? named.group(2) : clause, "(?i)\\bWHERE\\b").get(0);
    columns.put(key(hasName ? named.group(1) : clause), meaning(expression));
  }

  private Column meaning(String expression) {
    if (NAME.matcher(expression).matches()) {
      return column(expression);
    }
    Matcher call = CALL.matcher(expression);
    // In "f(a) / g(b)" the last bracket closes another call.
    if (call.matches()
        && split(expression, "(?<=\\))(?=.)").size() == 1
        && isExact(call.group(2))) {
      switch (call.group(1).toUpperCase(Locale.ROOT)) {
        case "PERCENTILE", "MEDIAN", "MEDIAN_ABSOLUTE_DEVIATION" -> {
          return new Column(true, new Tolerance.Estimate(0.05, 0), false);
        }
        case "COUNT_DISTINCT" -> {
          return new Column(
              false, new Tolerance.Cardinality(threshold(split(call.group(2), ","))), true);
        }
        case "COUNT" -> {
          return new Column(false, null, true);
        }
        default -> {}
      }
    }
    return isExact(expression) ? Column.PLAIN : Column.VARYING;
  }

  private static long threshold(List<String> arguments) {
    String given = arguments.size() > 1 ? arguments.get(1) : "";
    return given.matches("\\d{1,9}")
        ? Math.min(Long.parseLong(given), MAX_PRECISION_THRESHOLD)
        : DEFAULT_PRECISION_THRESHOLD;
  }

  private boolean isExact(String expression) {
    return !VARYING_CALL.matcher(expression).find()
        && !ORDERED_CALL.matcher(expression).find()
        && NAME.matcher(expression).results().allMatch(name -> column(name.group()).isExact());
  }

  /** At each separator that is outside brackets and backticks. */
  private static List<String> split(String text, String separator) {
    char[] outer = text.toCharArray();
    int depth = 0;
    boolean inName = false;
    for (int i = 0; i < outer.length; i++) {
      char each = outer[i];
      inName ^= each == '`';
      depth -= !inName && (each == ')' || each == ']') ? 1 : 0;
      outer[i] = inName || depth > 0 ? '_' : each;
      depth += !inName && (each == '(' || each == '[') ? 1 : 0;
    }
    List<String> parts = new ArrayList<>();
    int from = 0;
    for (MatchResult found :
        Pattern.compile(separator).matcher(new String(outer)).results().toList()) {
      parts.add(text.substring(from, found.start()).strip());
      from = found.end();
    }
    parts.add(text.substring(from).strip());
    return parts;
  }

  /** The same for a name in the query, and in the answer. */
  static String key(String name) {
    return QUOTED.matcher(name.replace("`", "")).replaceAll("\"\"").replaceAll("\\s", "");
  }

  Column column(String name) {
    return columns.getOrDefault(key(name), Column.PLAIN);
  }

  /** Of the last SORT, unless a STATS follows it, by their {@link #key}. */
  List<String> sortKeys() {
    return sortKeys.stream().map(EsqlQuery::key).toList();
  }

  /** Whether an answer with so many rows may have left others out. */
  boolean mayBeCut(int rows) {
    return rows >= limit;
  }

  /** Whether rows are sampled, or a command reads rows that a LIMIT or an estimate has picked. */
  boolean rowsVary() {
    return rowsVary;
  }

  /** Whether it ends in a STATS with no BY, which gives a row even of no documents. */
  boolean hasOneRow() {
    return oneRow;
  }
}
