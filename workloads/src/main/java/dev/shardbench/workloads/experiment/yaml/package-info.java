/** How does a file become an experiment? Its readers, and the built-in suites. */
@NullMarked
package dev.shardbench.workloads.experiment.yaml;

import org.jspecify.annotations.NullMarked;
