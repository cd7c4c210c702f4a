package dev.shardbench.workloads.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;

/** One request to a server, as the bytes to send. */
public record HttpCall(String method, String path, byte[] body) {
  public static final String SCROLL_PATH = "/_search/scroll";

  /** A whole reply, and the time from the first byte sent to the last received. */
  public record Reply(byte[] body, long nanos) {}

  /** A connection to the server. */
  public interface Sender {
    /** Throws unless the reply counts as an answer. */
    Reply send(HttpCall call);

    /**
     * For a call that frees what the server would free later anyway. Its failure is passed over.
     */
    void release(HttpCall call);
  }

  static HttpCall post(String path, JsonNode body) {
    return new HttpCall("POST", path, body.toString().getBytes(UTF_8));
  }
}
