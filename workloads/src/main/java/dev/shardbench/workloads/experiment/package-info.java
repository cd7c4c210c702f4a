/** What did the user ask for? Parses an experiment file, and reports each mistake with its line. */
@NullMarked
package dev.shardbench.workloads.experiment;

import org.jspecify.annotations.NullMarked;
