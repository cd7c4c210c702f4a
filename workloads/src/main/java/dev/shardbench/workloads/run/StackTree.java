package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.StackProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Adds sampled stacks up. */
final class StackTree {
  /** A frame with a smaller share of the samples is too narrow to draw. */
  private static final double MIN_SHARE = 0.004;

  private static final int MAX_METHODS = 60;

  private static final class Node {
    final Map<String, Node> callees = new TreeMap<>();
    long samples;
  }

  private final Node root = new Node();
  private final Map<String, Long> inMethod = new TreeMap<>();

  /** {@code methods} start with the thread's first. */
  void add(List<String> methods) {
    Node node = root;
    node.samples++;
    for (String method : methods) {
      node = node.callees.computeIfAbsent(method, any -> new Node());
      node.samples++;
    }
    if (!methods.isEmpty()) {
      inMethod.merge(methods.get(methods.size() - 1), 1L, Long::sum);
    }
  }

  long samples() {
    return root.samples;
  }

  /** {@code nanosOfASample} scales the samples to one call. */
  StackProfile finish(double nanosOfASample) {
    List<StackProfile.Frame> frames = new ArrayList<>();
    addFrames(root, 0, nanosOfASample, frames);
    return new StackProfile(
        root.samples,
        frames,
        inMethod.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .limit(MAX_METHODS)
            .collect(
                Collectors.toMap(Map.Entry::getKey, each -> each.getValue() * nanosOfASample)));
  }

  private void addFrames(
      Node caller, int depth, double nanosOfASample, List<StackProfile.Frame> frames) {
    caller.callees.forEach(
        (method, node) -> {
          if (node.samples >= MIN_SHARE * root.samples) {
            frames.add(
                new StackProfile.Frame(depth, method, Math.rint(node.samples * nanosOfASample)));
            addFrames(node, depth + 1, nanosOfASample, frames);
          }
        });
  }
}
