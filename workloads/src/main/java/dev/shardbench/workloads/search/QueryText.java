package dev.shardbench.workloads.search;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a prefix before the terms that the text of a query looks for in {@code _index}. */
record QueryText(String prefix) {
  private static final String PHRASE = "\"(?:\\\\.|[^\"\\\\])*+\"";
  private static final String TERM =
      "(?:\\\\.|[^\\s+\\-!():^~\"\\[\\]{}/\\\\])(?:\\\\.|[^\\s!():^~\"\\[\\]{}/\\\\])*+";

  /** Lucene's syntax. Operators, boosts and slop are in no group. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?:AND|OR|NOT|&&|\\|\\|)(?![^\\s(\"])|[\\^~][\\d.]*+|(?<field>"
              + TERM
              + ")\\s*+:|(?<value>"
              + PHRASE
              + "|"
              + TERM
              + ")"
              + "|(?<other>/(?:\\\\.|[^/\\\\])*+/|[\\[{][^\\]}]*+[\\]}])|[()]");

  private static final Pattern SIMPLE_TOKEN =
      Pattern.compile(
          "~\\d*+|(?<value>" + PHRASE + "|(?:\\\\.|[^\\s+|\\-\"()~])(?:\\\\.|[^\\s+|\"()~])*+)");

  /**
   * For a {@code query_string}.
   *
   * @param byDefault whether terms with no field are looked for in {@code _index}
   * @param inOthers whether they are looked for in other fields too
   */
  String full(String text, boolean byDefault, boolean inOthers) {
    Deque<String> groups = new ArrayDeque<>(List.of(""));
    String field = "";
    StringBuilder result = new StringBuilder();
    Matcher token = TOKEN.matcher(text);
    while (token.find()) {
      String written = token.group();
      String own = field.isEmpty() ? groups.element() : field;
      field = token.group("field") == null ? "" : token.group("field");
      if (written.equals("(")) {
        groups.push(own);
      } else if (written.equals(")") && groups.size() > 1) {
        groups.pop();
      } else if (token.group("value") != null && own.isEmpty() && inOthers) {
        written = "(" + written + " OR " + IndexField.NAME + ":" + prefixed(written) + ")";
      } else if (token.group("value") != null
          && (own.isEmpty() ? byDefault : own.equals(IndexField.NAME))) {
        written = prefixed(written);
      }
      token.appendReplacement(result, Matcher.quoteReplacement(written));
    }
    return token.appendTail(result).toString();
  }

  /** For a {@code simple_query_string} on {@code _index} alone. */
  String simple(String text) {
    return SIMPLE_TOKEN
        .matcher(text)
        .replaceAll(
            token ->
                Matcher.quoteReplacement(
                    token.group(1) == null ? token.group() : prefixed(token.group())));
  }

  private String prefixed(String value) {
    return value.startsWith("\"") ? "\"" + prefix + value.substring(1) : prefix + value;
  }
}
