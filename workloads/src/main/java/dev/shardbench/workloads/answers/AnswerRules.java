package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.EmptyInLog;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the author of a request has loosened its answer check.
 *
 * @param ignore dotted paths into the response. {@code *} stands for any name or part of one, and
 *     the step into an array's elements is {@code *} or left out
 * @param tolerance the relative error allowed in floating values
 * @param mayDiffer why a difference does not make the comparison invalid
 * @param overlap the least mean share of the baseline's hits; it lets any ranking differ
 * @param mayBeEmpty whether the request is timed although it finds nothing
 * @param emptyInLog null unless the request comes from a log
 */
public record AnswerRules(
    List<String> ignore,
    @Nullable Double tolerance,
    @Nullable String mayDiffer,
    @Nullable Double overlap,
    boolean mayBeEmpty,
    @Nullable EmptyInLog emptyInLog) {
  public static final AnswerRules NONE = new AnswerRules(List.of(), null, null, null, false, null);

  public AnswerRules {
    ignore = List.copyOf(ignore);
  }

  /** The answer without its ignored parts. */
  Answer visiblePart(Answer answer) {
    return ignore.isEmpty() ? answer : answer.map(this::withoutIgnored);
  }

  private JsonNode withoutIgnored(JsonNode response) {
    JsonNode copy = response.deepCopy();
    ignore.forEach(path -> remove(copy, List.of(path.split("\\.", -1))));
    return copy;
  }

  private static void remove(JsonNode value, List<String> steps) {
    if (value instanceof ObjectNode object) {
      for (String name : Findings.names(object, object)) {
        int taken = Math.min(steps.size(), name.split("\\.", -1).length); // A name may hold dots.
        if (!new NamePattern(String.join(".", steps.subList(0, taken))).matches(name)) {
          continue;
        }
        if (taken == steps.size()) {
          object.remove(name);
        } else {
          remove(object.path(name), steps.subList(taken, steps.size()));
        }
      }
    } else {
      boolean stepsIn = steps.size() > 1 && steps.get(0).equals("*");
      value.forEach(element -> remove(element, stepsIn ? steps.subList(1, steps.size()) : steps));
    }
  }

  /** The check with a note for each rule, and with its differences excused if they may be. */
  public AnswerCheck applyTo(AnswerCheck check) {
    List<String> notes = new ArrayList<>();
    boolean excused = mayDiffer != null && check.status() == AnswerCheck.Status.DIFFERENT;
    if (mayDiffer != null) {
      notes.add(
          (excused ? "The answers differ, and may: " : "The answers may differ: ") + mayDiffer);
    }
    if (tolerance != null) {
      BigDecimal percent = BigDecimal.valueOf(tolerance).movePointRight(2).stripTrailingZeros();
      notes.add("Floating values were compared within " + percent.toPlainString() + "%.");
    }
    if (!ignore.isEmpty()) {
      notes.add("Ignored in the answers: " + String.join(", ", ignore) + ".");
    }
    notes.addAll(check.notes());
    return new AnswerCheck(
        excused ? AnswerCheck.Status.NOT_CHECKED : check.status(),
        check.differences(),
        notes,
        check.overlap(),
        mayDiffer != null);
  }
}
