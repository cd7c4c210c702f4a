package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.AnswerCheck;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The checks that come before any timing. Mappings are given by index name. Nothing is modified.
 */
public final class Answers {
  private Answers() {}

  /** A search body that counts its total exactly. A cross-source query comes back as it is. */
  public static JsonNode untimedRequest(JsonNode request) {
    return request instanceof ObjectNode body && !Select.isSelect(body)
        ? body.deepCopy().put("track_total_hits", true)
        : request;
  }

  /**
   * A second untimed request, where the first one's answer cannot be judged alone: {@code terms}
   * with no truncation on the shards, or a cross-source query that shows its sort values and ties.
   */
  public static Optional<JsonNode> referenceRequest(JsonNode request) {
    JsonNode untimed = untimedRequest(request);
    JsonNode reference =
        Select.isSelect(request)
            ? new Select(request).reference()
            : Aggregation.untruncated(untimed);
    return reference.equals(untimed) ? Optional.empty() : Optional.of(reference);
  }

  /** Why a response does not count: an error, a time-out, a failed shard or a truncated join. */
  public static Optional<String> failure(JsonNode response) {
    return Completeness.failure(response);
  }

  /**
   * The same for a timed call to a server. It reads only the head of the response, so it misses
   * truncation.
   */
  public static Optional<String> failure(byte[] response) {
    return Completeness.failure(response);
  }

  /** Whether the request matched nothing. */
  public static boolean isEmpty(JsonNode response) {
    return Completeness.isEmpty(response);
  }

  /** A message about the first field that the body names and none of its indices maps. */
  public static Optional<String> unmappedField(
      JsonNode body, List<String> indices, Map<String, JsonNode> mappings) {
    return UnmappedFields.first(body, indices, mappings);
  }

  /** Compares the answers to the same calls, in the same order, given both sides' mappings. */
  public static AnswerCheck compare(
      List<Answer> baseline,
      List<Answer> variant,
      Collection<JsonNode> mappings,
      AnswerRules rules) {
    if (baseline.size() != variant.size()) {
      throw new IllegalArgumentException("Both variants must answer the same calls");
    }
    MappedFields fields = new MappedFields(mappings, rules.tolerance());
    Findings all = new Findings();
    for (int i = 0; i < baseline.size(); i++) {
      String call = variant.get(i).call();
      all.add(
          compare(rules.visiblePart(baseline.get(i)), rules.visiblePart(variant.get(i)), fields),
          call.isEmpty() ? "" : call + ": ");
    }
    return rules.applyTo(all.toCheck());
  }

  private static Findings compare(Answer baseline, Answer variant, MappedFields fields) {
    Findings findings = new Findings();
    findings.add(
        Truncation.check(baseline, fields).findings().swapped(), "the baseline's own error at ");
    findings.add(Truncation.check(variant, fields).findings(), "the variant's own error at ");
    findings.forgetAgreement(); // Agreeing with itself says nothing about the other variant.
    if (baseline.isSql() && variant.isSql()) {
      SqlComparison.compareTables(baseline.response(), variant.response(), findings);
    } else if (variant.isSql()) {
      findings.add(SqlComparison.compare(baseline, variant.response(), fields), "");
    } else if (baseline.isSql()) {
      findings.add(SqlComparison.compare(variant, baseline.response(), fields).swapped(), "");
    } else if (baseline.isSelect() && variant.isSelect()) {
      new SelectComparison(fields).compare(baseline, variant, findings);
    } else if (baseline.isSelect() || variant.isSelect()) {
      findings.note("A cross-source answer cannot be compared with a search response.");
    } else {
      SearchComparison.compare(baseline, variant, fields, findings);
    }
    return findings;
  }

  /** One variant's true error over its calls; empty if it had no {@code terms} to truncate. */
  public static Optional<TermsError> termsError(
      List<Answer> answers, Map<String, JsonNode> mappings) {
    MappedFields fields = new MappedFields(mappings.values());
    return answers.stream()
        .filter(Truncation::applies)
        .map(answer -> Truncation.check(answer, fields).error())
        .reduce(TermsError::worst);
  }
}
