package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.Optional;

/**
 * How far truncated {@code terms} were from the truth, at worst, in any one list of buckets.
 *
 * @param largestCountError the most documents that a returned top key's count fell short by
 * @param missingKeys top keys that were not returned, each with a wrong key or none in its place
 * @param statedBound the largest bound that a response stated; -1 if some response had none
 */
public record TermsError(long largestCountError, long missingKeys, long statedBound) {
  static final TermsError NONE = new TermsError(0, 0, 0);

  /** Empty if the answer had no {@code terms} to truncate, or has no exact answer. */
  public static Optional<TermsError> of(Answer answer, Collection<JsonNode> mappings) {
    if (!(answer instanceof SearchAnswer search) || !Truncation.applies(search)) {
      return Optional.empty();
    }
    // The error is in the counts, so no hit is looked up.
    SearchAnswer counts =
        SearchAnswer.withoutFollowUps(search.request(), search.response(), search.reference());
    return Optional.of(Truncation.check(counts, new MappedFields(mappings)).error());
  }

  public TermsError worst(TermsError other) {
    return new TermsError(
        Math.max(largestCountError, other.largestCountError),
        Math.max(missingKeys, other.missingKeys),
        statedBound < 0 || other.statedBound < 0 ? -1 : Math.max(statedBound, other.statedBound));
  }
}
