package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

/** What a comparison has found so far. Notes must hold no value from a document or parameter. */
final class Findings {
  static final String ABSENT = "absent";

  private static final int SHOWN_DIFFERENCES = 10;
  private static final int SHOWN_CHARACTERS = 200;

  private final List<Difference> differences = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private boolean compared;
  private boolean unchecked;
  private boolean reordered;
  private long rankedHits;
  private long sharedHits;

  /** Records that something of substance was compared and was the same. */
  void agree() {
    compared = true;
  }

  void forgetAgreement() {
    compared = false;
  }

  void differ(Place place, String baseline, String variant) {
    add(new Difference(place.path(), place.masked(), shorten(baseline), shorten(variant)));
  }

  void differ(Place place, JsonNode baseline, JsonNode variant) {
    differ(place, show(baseline), show(variant));
  }

  private void add(Difference difference) {
    if (differences.size() < SHOWN_DIFFERENCES) {
      differences.add(difference);
    } else {
      note("Only the first " + SHOWN_DIFFERENCES + " differences are shown.");
    }
  }

  void note(String note) {
    notes.add(note);
  }

  /** Records a part that could not be compared, so that the answers are not called equal. */
  void skip(String note) {
    unchecked = true;
    note(note);
  }

  /** Counts the hits of a list that may be ranked differently, and those that both sides have. */
  void countRanked(long hits, long shared, boolean inOtherOrder) {
    rankedHits += hits;
    sharedHits += shared;
    reordered |= inOtherOrder;
  }

  /** The share of the baseline's ranked hits that the variant has; empty if there are none. */
  OptionalDouble overlap() {
    return rankedHits == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) sharedHits / rankedHits);
  }

  boolean isReordered() {
    return reordered;
  }

  boolean hasDifferences() {
    return !differences.isEmpty();
  }

  boolean hasSkipped() {
    return unchecked;
  }

  /** Compares two trees for which no rule exists but equality. */
  void compare(Place place, JsonNode baseline, JsonNode variant, Tolerance tolerance) {
    compare(place, baseline, variant, tolerance, false);
  }

  private void compare(
      Place place, JsonNode baseline, JsonNode variant, Tolerance tolerance, boolean nested) {
    if (baseline.isObject() && variant.isObject()) {
      for (String name : names(baseline, variant)) {
        if (isComparable(name, baseline, variant)) {
          Place member = nested ? place.maskedMember(name) : place.plus("." + name);
          compare(member, baseline.path(name), variant.path(name), tolerance, true);
        }
      }
    } else if (baseline.isArray() && variant.isArray() && baseline.size() == variant.size()) {
      for (int i = 0; i < baseline.size(); i++) {
        compare(place.plus("[" + i + "]"), baseline.path(i), variant.path(i), tolerance, true);
      }
    } else if (tolerance.same(baseline, variant)) {
      compared |= !baseline.isMissingNode();
    } else {
      differ(place, baseline, variant);
    }
  }

  /** A formatted number can only be expected to match where the numbers are identical. */
  static boolean isComparable(String name, JsonNode baseline, JsonNode variant) {
    String suffix = "_as_string";
    if (!name.endsWith(suffix)) {
      return true;
    }
    String number = name.substring(0, name.length() - suffix.length());
    return baseline.path(number).equals(variant.path(number));
  }

  void add(Findings other) {
    add(other, "", "");
  }

  /** Adds the other's findings with text in front of each difference's path and masked path. */
  void add(Findings other, String pathPrefix, String maskedPrefix) {
    for (Difference each : other.differences) {
      String place = maskedPrefix + each.place();
      add(new Difference(pathPrefix + each.path(), place, each.baseline(), each.variant()));
    }
    notes.addAll(other.notes);
    compared |= other.compared;
    unchecked |= other.unchecked;
    countRanked(other.rankedHits, other.sharedHits, other.reordered);
  }

  /** Exchanges the two sides. */
  Findings swap() {
    differences.replaceAll(
        each -> new Difference(each.path(), each.place(), each.variant(), each.baseline()));
    return this;
  }

  /** {@code overlap} is the mean over the calls. */
  AnswerCheck toCheck(double overlap) {
    AnswerCheck.Status status = AnswerCheck.Status.EQUAL;
    if (hasDifferences()) {
      status = AnswerCheck.Status.DIFFERENT;
    } else if (unchecked || !compared) {
      status = AnswerCheck.Status.NOT_CHECKED;
    } else if (reordered) {
      status = AnswerCheck.Status.SIMILAR;
    }
    return new AnswerCheck(
        status, differences, List.copyOf(notes), reordered ? overlap : null, false);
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
