package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.HashMap;

/**
 * Parses responses. Equal texts share a node, since a flat projection repeats a few a million
 * times.
 */
public final class ResponseTree extends JsonNodeFactory {
  private static final long serialVersionUID = 1L;
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  private final HashMap<String, TextNode> texts = new HashMap<>();

  private ResponseTree() {}

  public static JsonNode parse(byte[] response) {
    try {
      return JSON.reader(new ResponseTree()).readTree(response);
    } catch (IOException e) {
      throw CallException.failed("the reply is not JSON");
    }
  }

  @Override
  public TextNode textNode(String text) {
    return texts.computeIfAbsent(text, TextNode::new);
  }
}
