/**
 * Where does our own code under test run? In worker processes that load, answer or time JMH forks.
 */
@NullMarked
package dev.shardbench.workloads.worker;

import org.jspecify.annotations.NullMarked;
