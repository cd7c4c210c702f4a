package dev.shardbench.workloads.draft;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.targets.PastedDefinition;
import dev.shardbench.workloads.targets.elasticsearch.ServerVersion;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a draft's {@code data} is made of: a user's file, or a cluster's indices. */
interface DraftData {
  /**
   * What the experiment gets for it.
   *
   * @param text the whole {@code data} key
   * @param keys that every variant needs
   * @param facts for the description and the console
   * @param notes for the console alone
   */
  record Written(String text, ObjectNode keys, List<String> facts, List<String> notes) {}

  /** The name or the pattern that reads all entries. */
  String index();

  /** By entry. */
  Map<String, PastedDefinition> definitions();

  /** Our names for what a logged name or pattern reads, if that is known. */
  default Optional<String> readBy(String logged) {
    return Optional.empty();
  }

  ServerVersion server();

  /** {@code keepsIds} is false if the candidate's server makes the ids. */
  Written write(DraftRequests requests, boolean keepsIds) throws IOException;
}
