# Run this with:  shardbench run experiment.yaml
title: Should orders be routed by tenant?

# One entry for each index. To use your own documents, replace `generate` with
#   file: orders.ndjson
# Fields that `mappings` leaves out are inferred, as Elasticsearch would infer them.
data:
  orders:
    generate: {name: orders, documents: 200000}
    mappings:
      properties:
        tenant: {type: keyword}

# What is compared. The first is the baseline. Shardbench starts the servers.
variants:
  unrouted: {target: elasticsearch, shards: 5}
  routed: {target: elasticsearch, shards: 5, route_by: tenant}

# Values that change from call to call. These are drawn by their frequency in the data.
parameters:
  tenant: {from: orders.tenant}

# Elasticsearch search bodies. The variants must give the same answers, or there is no verdict.
requests:
  one-tenant:
    index: orders
    body:
      size: 0
      query: {term: {tenant: "{{tenant}}"}}
      aggs:
        status: {terms: {field: status}}
    per_variant:
      routed: {routing: "{{tenant}}"}

# The exit status is 1 if one of these fails.
expect:
  - {request: one-tenant, variant: routed, counter: shards_searched, at_most: 1}
  - {request: one-tenant, variant: routed, time_ratio: {at_most: 1.0}}
