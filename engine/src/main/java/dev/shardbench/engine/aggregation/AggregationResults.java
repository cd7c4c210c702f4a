package dev.shardbench.engine.aggregation;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;

/** The finished answer, which needs no shard any more. */
public final class AggregationResults {
  private final TokenBuffer tokens;

  AggregationResults(TokenBuffer tokens) {
    this.tokens = tokens;
  }

  /** Writes the object that is the value of {@code aggregations} in a response. */
  public void write(JsonGenerator out) throws IOException {
    tokens.serialize(out);
  }
}
