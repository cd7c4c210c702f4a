/** How does a Maven build call it? Each goal only starts the command line, in a JVM of its own. */
@NullMarked
package dev.shardbench.ci.maven;

import org.jspecify.annotations.NullMarked;
