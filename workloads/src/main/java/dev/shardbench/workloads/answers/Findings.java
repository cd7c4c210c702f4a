package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a comparison has found so far. */
final class Findings {
  static final String ABSENT = "absent";
  private static final int SHOWN_DIFFERENCES = 10;
  private static final int SHOWN_CHARACTERS = 200;

  private final List<Difference> differences = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private boolean compared;

  /** Records that something of substance was compared and was the same. */
  void agree() {
    compared = true;
  }

  void forgetAgreement() {
    compared = false;
  }

  void differ(String path, String baseline, String variant) {
    if (differences.size() < SHOWN_DIFFERENCES) {
      differences.add(new Difference(path, shorten(baseline), shorten(variant)));
    } else {
      note("Only the first " + SHOWN_DIFFERENCES + " differences are shown.");
    }
  }

  void differ(String path, JsonNode baseline, JsonNode variant) {
    differ(path, show(baseline), show(variant));
  }

  void note(String note) {
    notes.add(note);
  }

  boolean hasDifferences() {
    return !differences.isEmpty();
  }

  /** Compares two trees for which no rule exists but equality. */
  void compare(String path, JsonNode baseline, JsonNode variant, Tolerance tolerance) {
    if (baseline.isObject() && variant.isObject()) {
      for (String name : names(baseline, variant)) {
        compareProperty(path, name, baseline, variant, tolerance);
      }
    } else if (baseline.isArray() && variant.isArray() && baseline.size() == variant.size()) {
      for (int i = 0; i < baseline.size(); i++) {
        compare(path + "[" + i + "]", baseline.path(i), variant.path(i), tolerance);
      }
    } else if (tolerance.same(baseline, variant)) {
      compared |= !baseline.isMissingNode();
    } else {
      differ(path, baseline, variant);
    }
  }

  void compareProperty(
      String path, String name, JsonNode baseline, JsonNode variant, Tolerance tolerance) {
    // A formatted number can only be expected to match where the numbers are identical.
    String formatted = name.replaceFirst("_as_string$", "");
    if (formatted.equals(name) || baseline.path(formatted).equals(variant.path(formatted))) {
      compare(path + "." + name, baseline.path(name), variant.path(name), tolerance);
    }
  }

  void add(Findings other, String pathPrefix) {
    addDifferences(other, pathPrefix);
    notes.addAll(other.notes);
    compared |= other.compared;
  }

  void addDifferences(Findings other, String pathPrefix) {
    other.differences.forEach(
        each -> differ(pathPrefix + each.path(), each.baseline(), each.variant()));
  }

  /** The same findings with the two sides exchanged. */
  Findings swapped() {
    Findings swapped = new Findings();
    differences.forEach(each -> swapped.differ(each.path(), each.variant(), each.baseline()));
    swapped.notes.addAll(notes);
    swapped.compared = compared;
    return swapped;
  }

  AnswerCheck toCheck() {
    AnswerCheck.Status agreement =
        compared ? AnswerCheck.Status.EQUAL : AnswerCheck.Status.NOT_CHECKED;
    return new AnswerCheck(
        hasDifferences() ? AnswerCheck.Status.DIFFERENT : agreement,
        differences,
        List.copyOf(notes));
  }

  /** The property names of either object. */
  static Set<String> names(JsonNode first, JsonNode second) {
    Set<String> names = new LinkedHashSet<>();
    first.fieldNames().forEachRemaining(names::add);
    second.fieldNames().forEachRemaining(names::add);
    return names;
  }

  static String show(JsonNode value) {
    return value.isMissingNode() ? ABSENT : value.toString();
  }

  private static String shorten(String text) {
    return text.codePointCount(0, text.length()) <= SHOWN_CHARACTERS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARACTERS)) + "...";
  }
}
