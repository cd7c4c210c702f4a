title: Should a join project objects or flat columns?
description: >-
  Which policies do 30 users hold, through which groups and roles? At fan-out f, a user has
  f + f² + f³ objects, f³ SQL rows, or four flat columns of f¹⁰ values. Flat is easy to beat, so SQL
  rows on DuckDB are the fair baseline.

budget: 2m

data:
  users: {generate: {name: permissions, table: users, users: 30}}
  groups: {generate: {name: permissions, table: groups}}
  roles: {generate: {name: permissions, table: roles}}
  policies: {generate: {name: permissions, table: policies}}

variants:
  sql-rows: {target: sql}
  flat: {target: engine, baseline: sql-rows}
  object: {target: engine, baseline: [flat, sql-rows]}

requests:
  three-levels:
    index: users
    sql: |
      SELECT u._id, g.name, r.name, p.name, p.description
      FROM (SELECT _id, unnest("group") AS child FROM users) u
      JOIN (SELECT name, unnest(role) AS child FROM groups) g ON g.name = u.child
      JOIN (SELECT name, unnest(policy) AS child FROM roles) r ON r.name = g.child
      JOIN policies p ON p.name = r.child
    body:
      size: 30
      _source: false
      fields: [group_object]
      query:
        join:
          indices: [groups]
          on: [group, name]
          request:
            runtime_mappings:
              group_object: {type: federate_object, fields: [name, role_object]}
            project: [{field: {name: group_object}}]
            query:
              join:
                indices: [roles]
                on: [role, name]
                request:
                  runtime_mappings:
                    role_object: {type: federate_object, fields: [name, policy_object]}
                  project: [{field: {name: role_object}}]
                  query:
                    join:
                      indices: [policies]
                      on: [policy, name]
                      request:
                        runtime_mappings:
                          policy_object: {type: federate_object, fields: [name, description]}
                        project: [{field: {name: policy_object}}]
    per_variant:
      flat:
        body:
          size: 30
          _source: false
          fields: [group_name, role_name, policy_name, policy_description]
          query:
            join:
              indices: [groups]
              on: [group, name]
              request:
                project:
                  - field: {name: name, alias: group_name}
                  - field: {name: role_name}
                  - field: {name: policy_name}
                  - field: {name: policy_description}
                query:
                  join:
                    indices: [roles]
                    on: [role, name]
                    request:
                      project:
                        - field: {name: name, alias: role_name}
                        - field: {name: policy_name}
                        - field: {name: policy_description}
                      query:
                        join:
                          indices: [policies]
                          on: [policy, name]
                          request:
                            project:
                              - field: {name: name, alias: policy_name}
                              - field: {name: description, alias: policy_description}

sweep:
  label: fan-out
  setting: data.*.generate.fan_out
  values: [3, 20]

expect:
  - {request: three-levels, variant: flat, may_be_refused: true}
  - {request: three-levels, variant: object, counter: tuples_made, at_most: 0}

quick:
  data.users.generate.users: 3
  sweep.values: [2, 20]
