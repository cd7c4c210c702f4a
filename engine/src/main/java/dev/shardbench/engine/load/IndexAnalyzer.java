package dev.shardbench.engine.load;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.DelegatingAnalyzerWrapper;
import org.apache.lucene.analysis.standard.StandardAnalyzer;

/**
 * The standard analyzer, with a gap between the values of an array, so that no phrase spans two.
 */
final class IndexAnalyzer extends DelegatingAnalyzerWrapper {
  /** Elasticsearch's default {@code position_increment_gap}. */
  private static final int POSITIONS_BETWEEN_VALUES = 100;

  private final Analyzer standard = new StandardAnalyzer();

  IndexAnalyzer() {
    super(GLOBAL_REUSE_STRATEGY);
  }

  @Override
  protected Analyzer getWrappedAnalyzer(String field) {
    return standard;
  }

  @Override
  public int getPositionIncrementGap(String field) {
    return POSITIONS_BETWEEN_VALUES;
  }

  @Override
  public void close() {
    super.close();
    standard.close();
  }
}
