routing:
  question: Does routing documents and searches by a key pay?
  files: [routing-flights, routing-orders]
upgrade:
  question: Did an upgrade of Elasticsearch slow an aggregation down?
  files: [upgrade]
