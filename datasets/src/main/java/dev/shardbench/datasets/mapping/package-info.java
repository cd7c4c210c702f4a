/**
 * What type has each field? The user's mapping, completed by the rules of Elasticsearch's dynamic
 * mapping.
 */
@NullMarked
package dev.shardbench.datasets.mapping;

import org.jspecify.annotations.NullMarked;
