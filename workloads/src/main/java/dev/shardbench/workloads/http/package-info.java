/** How do we talk HTTP to a server? One kind of connection, with TLS, login and a deadline. */
@NullMarked
package dev.shardbench.workloads.http;

import org.jspecify.annotations.NullMarked;
