/** How is a variant loaded into Elasticsearch or OpenSearch, and how is it called? */
@NullMarked
package dev.shardbench.workloads.targets.elasticsearch;

import org.jspecify.annotations.NullMarked;
