/** Where does a server come from? Starts servers on loopback and makes sure that they stop. */
@NullMarked
package dev.shardbench.workloads.provision;

import org.jspecify.annotations.NullMarked;
