title: Should orders be routed by tenant?
description: >-
  "placed" routes the documents but still searches every shard. "pruned" routes the search too,
  so it reaches one shard. Tenants' sizes follow Zipf's law, which makes routed shards uneven.

budget: 3m

data:
  orders:
    generate: {name: orders, documents: 500000, tenants: 1000}

variants:
  unrouted: {target: elasticsearch, shards: 8}
  placed: {target: elasticsearch, shards: 8, route_by: tenant}
  pruned: {target: elasticsearch, shards: 8, route_by: tenant}
  engine-unrouted: {target: engine, shards: 8, baseline: []}
  engine-placed: {target: engine, shards: 8, route_by: tenant, baseline: engine-unrouted}
  engine-pruned: {target: engine, shards: 8, route_by: tenant, baseline: engine-unrouted}

parameters:
  large: {values: [tenant-1]}
  median: {values: [tenant-498, tenant-499, tenant-500, tenant-501, tenant-502]}

requests:
  large-tenant:
    variants: [unrouted, placed, pruned]
    index: orders
    body:
      size: 0
      query: {term: {tenant: "{{large}}"}}
      aggs: &revenue
        month:
          terms: {field: month, size: 12}
          aggs:
            revenue: {sum: {field: amount}}
    per_variant:
      pruned: {routing: "{{large}}"}

  median-tenant:
    index: orders
    body: {size: 0, query: {term: {tenant: "{{median}}"}}, aggs: *revenue}
    per_variant:
      pruned: {routing: "{{median}}"}
      engine-pruned: {routing: "{{median}}"}

  # No tenant is named, so nothing can be pruned, and the fullest shard sets the pace.
  all-tenants:
    variants: [unrouted, placed]
    index: orders
    body: {size: 0, aggs: *revenue}

expect:
  - {request: median-tenant, variant: pruned, counter: shards_searched, at_most: 1}
  - {request: median-tenant, variant: engine-pruned, counter: shards_searched, at_most: 1}

quick:
  data.orders.generate.documents: 20000
