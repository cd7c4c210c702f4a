package dev.shardbench.workloads.advise;

import dev.shardbench.workloads.advise.rules.Change;
import java.util.List;
import java.util.Set;

/**
 * A variant that advise measures.
 *
 * @param changes to today's setup
 * @param requests those that it runs
 */
record Side(String name, List<Change> changes, Set<String> requests, List<String> baselines) {}
