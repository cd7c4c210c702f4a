package dev.shardbench.workloads.provision;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to run in a container.
 *
 * @param command empty for the image's own
 * @param files from a path in the container to the text to put there
 * @param cpus the processors that it may use; null for all
 */
public record ContainerPlan(
    String image,
    Map<String, String> environment,
    List<String> command,
    Map<String, String> files,
    @Nullable Double cpus) {}
