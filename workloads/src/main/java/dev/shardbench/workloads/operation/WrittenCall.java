package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ConsoleText;
import dev.shardbench.workloads.config.ExperimentException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A call to a server as it was written: by a request's {@code method}, {@code path} and {@code
 * body}, or pasted in a file.
 */
public record WrittenCall(
    Endpoint endpoint,
    Operation operation,
    List<ConfigNode> bodies,
    boolean hasFirstLine,
    String place) {
  /** One for each request in the file; none without {@code body} and {@code path}. */
  public static List<WrittenCall> all(Function<String, ConfigNode> keys, Consumer<String> notes) {
    ConfigNode path = keys.apply("path");
    ConfigNode method = keys.apply("method");
    if (method.isPresent() && !path.isPresent()) {
      throw method.mistake("'method' goes only with 'path'");
    }
    if (!path.isPresent() && !keys.apply("body").isPresent()) {
      return List.of();
    }
    List<WrittenCall> calls = new ArrayList<>();
    for (ConsoleText.Pasted pasted : keys.apply("body").files().pasted()) {
      Endpoint endpoint =
          pasted.method().isEmpty()
              ? Endpoint.UNWRITTEN
              : Endpoint.parse(pasted.method(), pasted.target());
      if (path.isPresent()) {
        Endpoint own = Endpoint.parse(method.or("GET", ConfigNode::text), path.text());
        if (!pasted.method().isEmpty()
            && !own.equals(Endpoint.parse(own.method(), pasted.target()))) {
          notes.accept("its 'path' replaces the first line of its file");
        }
        endpoint = own;
      }
      String place = path.isPresent() ? path.place() : pasted.place();
      Operation operation = endpoint.operation().orElse(null);
      if (operation == null) {
        throw new ExperimentException(place + ": " + endpoint.refusal());
      }
      boolean hasFirstLine = path.isPresent() || !pasted.method().isEmpty();
      calls.add(new WrittenCall(endpoint, operation, pasted.values(), hasFirstLine, place));
    }
    return calls;
  }

  /** A copy of the one body, which is empty if there is none. */
  ObjectNode body() {
    if (bodies.size() > 1) {
      String advice = "A further request needs a first line, such as GET index/_search";
      throw bodies.get(1).mistake(endpoint.name() + " takes one body. " + advice);
    }
    return bodies.isEmpty()
        ? JsonNodeFactory.instance.objectNode()
        : bodies.get(0).object().deepCopy();
  }

  public ExperimentException mistake(String cause) {
    return new ExperimentException(place + ": " + cause);
  }
}
