package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A window on a sorted list of hits, suggestions or rows. Where it cuts through a tie, any of the
 * tied items may be inside it.
 *
 * @param cutBefore whether the list may have items before the window
 */
record Page(List<Item> items, boolean cutBefore, boolean cutAfter, LookUp lookUp) {
  /** Scores are sums of floats, whose order of addition is free. */
  private static final double SCORE_ERROR = 1e-6;

  /**
   * A hit, a suggestion or a row.
   *
   * @param order the values that decide its place, with a score as a float node
   * @param name equal for items that may be the same
   */
  record Item(List<JsonNode> order, String name, JsonNode value) {
    boolean tiesWith(Item other) {
      return order.size() == other.order.size()
          && IntStream.range(0, order.size()).allMatch(i -> tie(order.get(i), other.order.get(i)));
    }

    private static boolean tie(JsonNode first, JsonNode second) {
      return first.equals(second)
          || (first.isFloat()
              && second.isFloat()
              && Math.abs(first.asDouble() - second.asDouble())
                  <= SCORE_ERROR * Math.abs(first.asDouble()));
    }
  }

  /** Asks a page's target where it has some items of the other side. */
  interface LookUp {
    LookUp NONE = items -> Optional.empty();

    /** Empty if the target cannot tell. An item may be missing from a page that is cut. */
    Optional<Page> find(List<Item> items);
  }

  /** Whether the item at this position ties with the one before it. */
  boolean continuesTie(int position) {
    return items.get(position).tiesWith(items.get(position - 1));
  }

  /** The items at the window's ends whose ties may go on outside it. */
  List<Item> cutEnds() {
    List<Item> ends = new ArrayList<>();
    if (cutBefore && !items.isEmpty()) {
      ends.add(items.get(0));
    }
    if (cutAfter && !items.isEmpty()) {
      ends.add(items.get(items.size() - 1));
    }
    return ends;
  }

  boolean hasAll(List<Item> wanted) {
    Set<String> names = items.stream().map(Item::name).collect(Collectors.toSet());
    return wanted.stream().map(Item::name).allMatch(names::contains);
  }
}
