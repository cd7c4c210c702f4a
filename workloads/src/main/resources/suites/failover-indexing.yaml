title: What does a replica cost to index?
description: >-
  Each round loads the same orders into a fresh index on two nodes. They share this machine,
  so the replica's work takes processor time from the primary's.

budget: 3m

data:
  orders:
    generate: {name: orders, documents: 100000}

variants:
  no-replica: {target: elasticsearch, nodes: 2, heap: 1g, shards: 2}
  replica: {target: elasticsearch, nodes: 2, heap: 1g, shards: 2, replicas: 1}

requests:
  index-orders:
    ingest: {index: orders, bulk_size: 2000, clients: 2}

quick:
  data.orders.generate.documents: 5000
