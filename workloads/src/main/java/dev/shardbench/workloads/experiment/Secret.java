package dev.shardbench.workloads.experiment;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A credential, which does not show itself when printed. */
public record Secret(String value) {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  /** Reads text, or {@code ${NAME}} from the environment. No message repeats the value. */
  static Secret read(Entry entry) {
    Matcher variable = VARIABLE.matcher(entry.text());
    if (!variable.matches()) {
      return new Secret(entry.text());
    }
    String value = System.getenv(variable.group(1));
    if (value == null) {
      throw entry.mistake("the environment variable " + variable.group(1) + " is not set");
    }
    return new Secret(value);
  }

  @Override
  public String toString() {
    return "(secret)";
  }
}
