package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** One variant's untimed replies to one request. No call is sent twice. */
public interface Replies {
  /** The reply to a call that has been answered. */
  JsonNode to(Call call);

  /** Empty if the call fails, which the report then says in terms of its purpose. */
  Optional<JsonNode> followUp(Call call, String purpose);

  /**
   * Whether we loaded all that the variant reads. If not, no call may cost more than the request.
   */
  boolean ownData();

  /** Adds a note to the report. It must hold no value from a document or parameter. */
  void note(String note);
}
