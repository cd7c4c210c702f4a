# The command `schema` prints this as JSON. SchemaTest holds it to the readers and to the reference.
$schema: http://json-schema.org/draft-07/schema#
title: Shardbench experiment
type: object
additionalProperties: false
properties:
  title: {type: &text [string, number], description: "The question, as the report shows it. Default: the file's name."}
  description: {type: string, description: Shown under the title.}
  now: {type: *text, description: "The instant for 'now' in searches, such as 2025-01-01T00:00:00Z. Default: the start of the run."}
  caches: {type: boolean, default: false, description: Turns the request and query caches on.}
  budget: {type: string, pattern: &time '^\d+(\.\d+)? ?(us|ms|s|m|h)$', default: 10m, description: The most time for measuring.}
  rounds: {type: integer, minimum: 2, maximum: 10000, description: "Measures exactly so many rounds. Default: until every verdict is settled."}
  restarts: {type: integer, description: "Launches each server exactly so often, when two servers are compared."}
  margin: &margin {type: number, minimum: 0, exclusiveMaximum: 1, default: 0.05, description: The share by which times may differ and still be equivalent.}

  data: &data
    description: One entry for each index or table, named in lower case.
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        file: &file {type: &texts [string, number, array], description: "A data file, a pattern or a list of them."}
        documents: {type: [array, object], description: The documents themselves.}
        generate: &generate
          description: "Generated documents: a generator's name, or that with its settings."
          type: [string, object]
          additionalProperties: false
          properties:
            name: {enum: [baskets, customers, flights, logs, orders, permissions, syslog, tpch, vectors, visits, weather], description: The generator.}
            documents: {type: integer, description: How many documents it makes.}
            tenants: {type: integer, description: "orders: how many tenants there are."}
            products: {type: integer, description: "orders and baskets: how many products there are."}
            countries: {type: integer, description: "weather: how many countries there are."}
            shops: {type: integer, description: "logs: how many shops there are."}
            users: {type: integer, description: "logs and permissions: how many users there are."}
            order: {enum: [time, reverse, shuffled], description: "syslog: the order of the lines."}
            customers: {type: integer, description: "visits: how many customers there are."}
            shape: {enum: [nested, flat], description: "baskets: a document for each order, or for each line."}
            orders: {type: integer, description: "baskets: how many orders there are."}
            dimensions: {type: integer, description: "vectors: the length of a vector."}
            clusters: {type: integer, description: "vectors: how many centres the vectors lie near."}
            sample: {type: integer, description: "vectors: each sample has the same centres and other points."}
            table: {type: string, description: "permissions and tpch: the table to make."}
            fan_out: {type: integer, description: "permissions: how many rows of the next table each row names."}
            values: {type: integer, description: "permissions: how many values a name or a description has."}
            groups: {type: integer, description: "permissions: how many groups there are."}
            roles: {type: integer, description: "permissions: how many roles there are."}
            policies: {type: integer, description: "permissions: how many policies there are."}
            scale: {type: number, description: "tpch: the scale factor."}
        corpus:
          description: Files to download, as a Rally track has them.
          type: object
          additionalProperties: false
          properties:
            name: &corpusName {type: *text, description: Its folder in the caches.}
            url: &corpusUrl {type: string, description: The address under which its files are.}
            folder: &corpusFolder {type: string, description: Where its files are looked for first.}
            test: {type: boolean, description: "Takes the small test corpus, as --quick does."}
            files:
              description: Its files, in order.
              type: array
              items:
                type: object
                additionalProperties: false
                properties:
                  file: {type: string, description: The file's name.}
                  documents: {type: integer, description: How many documents it holds.}
                  bytes: {type: integer, description: Its size as downloaded.}
                  uncompressed_bytes: {type: integer, description: Its size once unpacked.}
                  name: *corpusName
                  url: *corpusUrl
                  folder: *corpusFolder
        copy_of: {type: string, description: "An index, alias or data stream on the variants' cluster, which copies it itself."}
        throttle: {type: number, description: "With copy_of: the most documents to copy in a second."}
        format: &format {type: string, examples: [csv, tsv, ndjson, json, parquet], description: "The file's format, if its name does not tell."}
        columns: &columns {type: *texts, description: The names for a CSV with no header.}
        null_text: &nullText {type: *texts, description: A CSV's text for no value.}
        mappings: {type: [object, string, array], description: "A mapping or a whole index definition, or a file of it. Other fields are inferred."}
        limit: {type: integer, description: Reads only the first so many records.}
        copies: {type: integer, description: Loads the records this many times.}
        id: {type: *text, description: The field that holds the id.}
        ids: {enum: [auto], description: Lets the server make the ids.}
        drop: {type: *texts, description: "Fields to leave out, by dotted name."}
        deleted: {type: number, minimum: 0, maximum: 1, description: The share of the documents to delete after loading.}
        grow: {type: integer, description: "How many documents to load: a random part of the data, or more that resemble it."}
        always: {type: *texts, description: A file of documents that every size has.}
        full_size: {type: [integer, string], description: "The documents of the real index, or a multiple such as 10x. The decision is for that size."}

  sources: &sources
    description: The stores that a cross-source query reads, by name.
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        kind: {enum: [duckdb, engine, postgresql, clickhouse, elasticsearch], description: The kind of store.}
        data: {type: *texts, description: The entries of 'data' to load into it.}
        url: {type: string, description: "In place of 'data': an existing database, which is only read."}
        delay: {type: string, pattern: *time, description: Added to each call.}
        launch: &launch {enum: [local, docker], default: local, description: Starts the server as processes or in containers.}
        image: &image {type: string, description: "With 'launch: docker': the container image."}
        username: &username {type: *text, description: "For HTTP basic authentication. ${NAME} reads an environment variable."}
        password: &password {type: *text, description: "The user's password. ${NAME} reads an environment variable."}
        api_key: &apiKey {type: string, description: "In place of a user: the encoded key, or id:key."}
        ca_certificate: &authority {type: string, description: A file of the certificate authorities to trust.}
        client_certificate: &certificate {type: string, description: A PEM file with the client's certificate.}
        client_key: &key {type: string, description: "A PEM file with the client's key, unencrypted."}
        aws: &aws
          description: Signs each request for Amazon OpenSearch Service.
          type: object
          additionalProperties: false
          properties:
            region: {type: string, description: "The domain's region, such as eu-west-1."}
            service: {enum: [es, aoss], default: es, description: aoss is for OpenSearch Serverless.}

  models:
    description: The tables that a cross-source query names.
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        sync: {type: string, description: Its source.}
        dataPath: {type: string, description: "Its index, table or schema.table."}
        relations: {type: object, description: A map from the name of a step to a model.}

  writes: &writes
    description: Documents that are written while the searches are timed. A variant may have 'none'.
    type: [object, string]
    additionalProperties: false
    properties:
      index: &entry {type: *text, description: "The entry of 'data'. Default: the only one."}
      rate: {type: number, description: Documents a second.}
      updates: &updates {type: number, description: The share of the writes that index a document again.}
      partial_updates: &partialUpdates {type: number, description: The share of the writes that change one field.}
      deletes: &deletes {type: number, description: The share of the writes that delete a document.}

  load:
    description: Measures the requests together, with concurrent calls.
    type: object
    additionalProperties: false
    properties:
      rate: {type: [number, string], examples: [100, highest], description: "Calls a second, or 'highest'. Without it, each client sends when it is answered."}
      limit:
        description: "With 'rate: highest': the latency that must be kept."
        type: object
        additionalProperties: false
        properties:
          mean: {type: string, pattern: *time, description: The most for the mean.}
          p50: {type: string, pattern: *time, description: The most for the median.}
          p95: {type: string, pattern: *time, description: The most for the 95th percentile.}
          p99: {type: string, pattern: *time, description: The most for the 99th percentile.}
      arrivals: {enum: [fixed, poisson, logged], default: fixed, description: "When calls come: evenly, at random, or as in the log."}
      speed: {type: number, description: "With 'arrivals: logged': a multiple of the log's speed."}
      times: {type: [object, string], description: "With 'arrivals: logged': the milliseconds of each request's calls, or a file of them."}
      clients: {type: integer, description: How many calls may be under way at a time.}
      mix: {type: object, description: "A weight for each request. Default: its own."}
      duration: {type: string, pattern: *time, description: Of one variant's block in a round.}
      errors:
        description: Counts failed calls, which otherwise end their variant.
        type: object
        additionalProperties: false
        properties:
          at_most: {type: number, description: The share of the calls that may fail.}
      events: &events
        description: Stops, kills and starts nodes in each block.
        type: array
        items:
          type: object
          additionalProperties: false
          properties:
            at: {type: string, pattern: *time, description: The time from the start of the block.}
            stop: {type: integer, description: "The node to shut down, from 1."}
            kill: {type: integer, description: "The node to end at once, from 1."}
            start: {type: integer, description: "The node to start again, from 1."}

  variants:
    description: What is compared, by name. The first is the baseline.
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        target: {enum: [elasticsearch, opensearch, engine, sql], description: What answers the requests.}
        baseline: {type: *texts, description: "The variant to compare with, or a list of them. Default: the first."}
        mappings: {type: object, description: "A map from index to a whole mapping, or to changes to the entry's."}
        data: *data
        indices: {type: object, description: This variant's own names for existing indices.}
        shards: {type: integer, description: "The number of shards. Default: the definition's, or 1."}
        replicas: {type: integer, default: 0, description: The number of replicas. Each needs a node of its own.}
        segments: {type: [integer, object, string], default: 1, description: "The segments of each shard, a map from index to that, or as_loaded."}
        route_by: {type: [string, object], description: "The field that routes documents, or a map from index to field."}
        route_searches: {type: boolean, default: false, description: Gives each search the routing that its filter makes safe.}
        settings: {type: [object, string], description: "Index settings, or a file of them."}
        cluster_settings: {type: object, description: In force while this variant is searched.}
        writes: *writes
        events: *events
        version: {type: *text, description: "The server's full version number, or 'latest'."}
        distribution: {enum: [minimal, full], default: minimal, description: "The vendor's test zip, or the whole distribution with all modules."}
        nodes: {type: integer, default: 1, description: How many nodes to start on this machine.}
        heap: {type: &size [string, integer], default: 2g, description: Of each JVM that loads and answers.}
        java_home: {type: string, description: The JDK for the server.}
        home: {type: string, description: An unpacked distribution to start the server from.}
        launch: *launch
        image: *image
        cpus: {type: number, description: "With 'launch: docker': the processors that each node may use."}
        url: {type: *texts, description: "A running cluster, or several of its nodes."}
        username: *username
        password: *password
        api_key: *apiKey
        ca_certificate: *authority
        client_certificate: *certificate
        client_key: *key
        aws: *aws
        flat_budget: {type: integer, description: The most values in a flat projection.}
        threads: {type: integer, description: "For one request on the engine or in SQL. Default: all cores."}
        fast_paths:
          description: "The engine's fast paths: all, none, or a list of names."
          type: [string, array, object]
          additionalProperties: false
          properties:
            except: {type: *texts, description: All paths but these.}
        column_cache: {type: *size, description: The size of the engine's cache of decoded columns. 0 is off.}
        ordinal_cache: {type: *size, description: The size of the engine's cache of ordinals.}
        enums: {type: *texts, description: "In SQL: the keyword columns to store as ENUM."}
        strategy: {enum: [batched, per_parent, scan], default: batched, description: How a cross-source query reads the children.}
        sources: *sources

  parameters:
    description: The values for each {{name}} in the requests.
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        from: {type: string, description: "INDEX.FIELD: that field's values, by their frequency."}
        values: {description: "A list of values, drawn evenly."}
        file: *file
        generate: *generate
        format: *format
        columns: *columns
        null_text: *nullText
        count: {type: integer, description: Makes each value a list of so many draws.}

  requests:
    description: The calls that are checked and timed, by name.
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        index: &index {type: *texts, description: "A name, an alias, a pattern or a list of them."}
        body: &body {type: [object, string, array], description: "The search body, or a file of it, as pasted from Kibana's console."}
        path: &path {type: string, description: "Another call that reads, such as logs/_count."}
        method: &method {type: string, examples: [GET, POST], description: The method for 'path'.}
        pages: &pages {type: integer, description: Follows the search's cursor for so many pages.}
        routing: &routing {type: *texts, description: Sent in the URL. It picks shards and filters nothing.}
        preference: &preference {type: *text, description: Sent in the URL.}
        params: &params {type: object, description: Further parameters of the URL.}
        sql: &sql {type: string, description: "The query for variants with 'target: sql'."}
        select: &select {type: [object, string], description: "A cross-source query, in place of 'index' and 'body'."}
        ingest: &ingest
          description: Measures indexing, in place of 'index' and 'body'.
          type: object
          additionalProperties: false
          properties:
            index: *entry
            bulk_size: {type: integer, default: 1000, description: The documents in a bulk.}
            clients: {type: integer, default: 1, description: How many bulks are under way at a time.}
            updates: *updates
            partial_updates: *partialUpdates
            deletes: *deletes
        timeout: &timeout {type: string, pattern: *time, default: 60s, description: For one whole call.}
        per_variant:
          description: A map from variant to the keys that replace the request's own.
          type: object
          additionalProperties:
            type: object
            additionalProperties: false
            properties:
              {index: *index, body: *body, path: *path, method: *method, pages: *pages, routing: *routing, preference: *preference,
               params: *params, sql: *sql, select: *select, ingest: *ingest, timeout: *timeout}
        variants: {type: *texts, description: "The variants that run it. Default: all."}
        margin: *margin
        weight: {type: number, default: 1, description: "Its part of the traffic, such as its calls in a day."}
        answers: &answers
          description: Loosens the answer check.
          type: object
          additionalProperties: false
          properties:
            ignore: {type: *texts, description: "Paths in the answer that are not compared, such as hits.total."}
            tolerance: {type: number, description: The share by which numbers may differ.}
            overlap: {type: number, description: The share of the hits that two rankings must have in common.}
            may_differ: {type: string, description: Why the answers may differ. They are then not compared.}
            may_be_empty: {type: boolean, description: Times the request although it finds nothing.}
            empty_in_log: {type: [number, string], description: "The share of the logged searches that found nothing, or 'unknown'."}

  traffic:
    description: Makes a request for each frequent shape of search in a log.
    type: object
    additionalProperties: false
    properties:
      file: {type: *texts, description: "A log, a pattern or a list of them."}
      top: {type: integer, default: 20, description: "How many shapes to replay, the most frequent first."}
      index: {type: [string, object], description: "The one index to replay, or a map from logged names to yours."}
      answers: *answers

  expect:
    description: What must hold, or the run gives status 1.
    type: [array, object]
    items:
      type: object
      additionalProperties: false
      properties:
        request: {type: *text, description: "The request, or 'mix' for all calls under load."}
        variant: {type: *text, description: The variant.}
        baseline: {type: *text, description: "With time_ratio: which of its baselines."}
        counter: {type: string, description: "A counter of work, such as shards_searched, for at_most or at_least."}
        at_most: &most {type: *text, description: The upper limit.}
        at_least: &least {type: *text, description: The lower limit.}
        may_be_refused: {const: true, description: The request may pass a stated limit.}
        time_ratio: {type: object, additionalProperties: false, properties: &limits {at_most: *most, at_least: *least}, description: The variant's time over its baseline's.}
        mean: {type: object, additionalProperties: false, properties: *limits, description: The variant's mean time.}
        p50: {type: object, additionalProperties: false, properties: *limits, description: Its median time.}
        p95: {type: object, additionalProperties: false, properties: *limits, description: The 95th percentile of its times.}
        p99: {type: object, additionalProperties: false, properties: *limits, description: The 99th percentile of its times.}
        cpu: {type: object, additionalProperties: false, properties: *limits, description: "Its processor time for a call, or for a document."}
        disk: {type: object, additionalProperties: false, properties: *limits, description: The size of the index that an ingest builds.}
        error_rate: {type: object, additionalProperties: false, properties: *limits, description: The share of its calls that fail.}
        highest_rate: {type: object, additionalProperties: false, properties: *limits, description: "With 'rate: highest': its calls a second."}

  accept:
    description: Known changes that do not fail a gate.
    type: [array, object]
    items:
      type: object
      additionalProperties: false
      properties:
        request: {type: *text, description: "The request. Default: all."}
        variant: {type: *text, description: "The variant. Default: all."}
        up_to: {type: number, description: The largest ratio that is accepted.}
        missing: {type: boolean, description: Accepts a request or a variant that one side lacks.}
        reason: {type: string, description: "Why, for the reports to show."}

  sweep:
    description: Repeats the experiment for each value of a setting.
    type: object
    additionalProperties: false
    properties:
      setting: {type: *texts, description: "A dotted path into this file, or a list of them. A * stands for every entry."}
      values: {description: The values to try.}
      label: {type: string, description: The name for the chart's axis.}

  quick: {type: object, description: A map from dotted paths into this file to the values that --quick uses.}
