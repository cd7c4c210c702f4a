package dev.shardbench.workloads.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.answers.NamedFields;
import dev.shardbench.workloads.log.ShapeRequests;
import dev.shardbench.workloads.operation.Template;
import dev.shardbench.workloads.operation.WrittenCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A draft's {@code requests} and {@code parameters}, and what they need of the data and the server.
 */
final class DraftRequests {
  private final DraftFolder folder;
  private final Modules modules;
  private final ObjectNode requests = JsonNodeFactory.instance.objectNode();
  private final ObjectNode parameters = requests.objectNode();
  private final Set<String> fields = new TreeSet<>();

  DraftRequests(DraftFolder folder, Modules modules) {
    this.folder = folder;
    this.modules = modules;
  }

  void addLogged(ShapeRequests.Entry shape) throws IOException {
    requests.set(shape.name(), shape.request());
    String endpoint = shape.request().path("path").asText();
    JsonNode body = shape.request().path("body");
    if (shape.rows().isEmpty()) {
      addCall(endpoint, body);
      return;
    }
    String file = "values/" + shape.name() + ".ndjson";
    Files.write(
        folder.createPrivate(file),
        shape.rows().stream().map(row -> YamlText.escaped(row.toString())).toList());
    parameters.putObject(shape.name()).put("file", file);
    for (ObjectNode row : shape.rows()) {
      addCall(
          endpoint, Template.fill(body, name -> row.path(name.substring(name.indexOf('.') + 1))));
    }
  }

  /** A file of one request or several. */
  void addWritten(Path query, @Nullable String index) throws IOException {
    for (WrittenCall call :
        WrittenCall.all(Draft.fileEntry("--query", query).document().root()::get, any -> {})) {
      call.bodies().forEach(body -> addCall(call.endpoint().name(), body.object()));
    }
    search(index).put("body", folder.pathOf(query));
  }

  void addMatchAll(@Nullable String index) {
    search(index).putObject("body").putObject("query").putObject("match_all");
  }

  private ObjectNode search(@Nullable String index) {
    return requests.putObject("search").put("index", index).removeIf(JsonNode::isNull);
  }

  private void addCall(String endpoint, JsonNode body) {
    Set<String> named =
        NamedFields.in(body).stream().map(NamedFields.Named::field).collect(Collectors.toSet());
    fields.addAll(named);
    modules.addCall(endpoint, body, named);
  }

  /** The names and patterns that the searches use. */
  Set<String> fields() {
    return fields;
  }

  String text() {
    StringBuilder text = new StringBuilder();
    if (!parameters.isEmpty()) {
      text.append("# Each row holds the values of one search in the log.\nparameters:\n");
      text.append(YamlText.block(parameters, "  ")).append("\n\n");
    }
    text.append(
        "# A body is a search as you would send it, or a file that holds one.\nrequests:\n");
    requests.forEachEntry(
        (name, request) ->
            text.append(
                "  " + YamlText.quote(name) + ":\n" + YamlText.block(request, "    ") + "\n"));
    return text.toString();
  }
}
