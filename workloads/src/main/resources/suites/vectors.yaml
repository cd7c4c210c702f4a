title: What does a quantised vector index gain in time, and lose in recall?
description: >-
  The ten nearest of clustered vectors. The flat index compares every vector, so its neighbours are the true ones.
  The server uses the processor's vector instructions only on JDK 20 or later: see java_home.
budget: 1m

data:
  points:
    generate: {name: vectors, documents: 20000}
    mappings:
      properties:
        vector: {type: dense_vector, dims: 96, similarity: l2_norm, index_options: {type: flat}}

variants:
  flat: {target: elasticsearch}
  hnsw: {target: elasticsearch, mappings: {points: {properties: {vector: {index_options: {type: hnsw}}}}}}
  int8_hnsw: {target: elasticsearch, mappings: {points: {properties: {vector: {index_options: {type: int8_hnsw}}}}}}
  int4_hnsw: {target: elasticsearch, mappings: {points: {properties: {vector: {index_options: {type: int4_hnsw}}}}}}
  bbq_hnsw: {target: elasticsearch, mappings: {points: {properties: {vector: {index_options: {type: bbq_hnsw}}}}}}

# Other points of the same clusters.
parameters:
  query: {generate: {name: vectors, documents: 100, sample: 2}}

requests:
  nearest:
    index: points
    body:
      _source: false
      knn: {field: vector, query_vector: "{{query.vector}}", k: 10, num_candidates: 100}

sweep: {setting: requests.nearest.body.knn.num_candidates, values: [10, 30, 100, 300]}

quick:
  data.points.generate.documents: 2000
  parameters.query.generate.documents: 20
  sweep.values: [10, 100]
