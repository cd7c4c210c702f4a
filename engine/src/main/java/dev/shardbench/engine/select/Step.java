package dev.shardbench.engine.select;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.source.Predicate.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a query as it was written, not yet checked against its table.
 *
 * @param name the key under which its rows are attached; for the root, its model
 * @param place its JSON path in the request, as a prefix for messages
 * @param everything whether {@code "*"} is selected, less the {@code excluded} columns
 */
record Step(
    String name,
    String place,
    Model model,
    List<Condition> conditions,
    List<Step> steps,
    List<String> selected,
    boolean everything,
    List<String> excluded,
    Window window) {

  sealed interface Condition {
    String place();

    String column();

    Operator operator();
  }

  record Constant(String place, String column, Operator operator, List<JsonNode> operands)
      implements Condition {}

  record Reference(String place, String column, Operator operator, String parentColumn)
      implements Condition {}

  /** The rows kept for each parent. With no limit, {@code limit} is the greatest int. */
  record Window(@Nullable String sortBy, boolean descending, int offset, int limit) {
    boolean isLimited() {
      return limit < Integer.MAX_VALUE;
    }

    long end() {
      return (long) offset + limit;
    }
  }
}
