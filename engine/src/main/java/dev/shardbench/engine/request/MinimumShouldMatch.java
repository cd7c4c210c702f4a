package dev.shardbench.engine.request;

import dev.shardbench.engine.json.JsonValue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many optional clauses must match. A negative amount says how many may be missing. */
public record MinimumShouldMatch(int amount, boolean percent) {
  private static final Pattern SYNTAX = Pattern.compile("(-?\\d{1,6})(%?)");

  static MinimumShouldMatch parse(JsonValue json) {
    Matcher matcher = SYNTAX.matcher(json.text().trim());
    if (!matcher.matches()) {
      throw json.expected("a whole number or a percentage, such as 2, -1 or \"75%\"");
    }
    return new MinimumShouldMatch(Integer.parseInt(matcher.group(1)), !matcher.group(2).isEmpty());
  }

  public int of(int clauses) {
    int count = percent ? (int) ((long) clauses * amount / 100) : amount;
    return Math.max(0, amount < 0 ? clauses + count : count);
  }
}
