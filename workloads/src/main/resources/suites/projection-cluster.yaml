title: Should a join over Elasticsearch project objects or flat columns?
description: >-
  Which policies do 30 users hold, through which groups and roles? At this fan-out a user has 39
  objects, or four flat columns of 59,049 values. Shardbench's own coordinator runs the joins, not
  Siren's plugin.

budget: 2m

data:
  users: {generate: {name: permissions, table: users, users: 30, fan_out: 3}}
  groups: {generate: {name: permissions, table: groups, fan_out: 3}}
  roles: {generate: {name: permissions, table: roles, fan_out: 3}}
  policies: {generate: {name: permissions, table: policies, fan_out: 3}}

variants:
  flat: {target: elasticsearch}
  object: {target: elasticsearch}

requests:
  three-levels:
    index: users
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

quick:
  data.users.generate.users: 3
