# This comment stays.
rule_files: [update_rules.yml]
tests:
- interval: 1m
  input_series:
  - {series: 'up{job="api"}', values: 0 0 1}
  - {series: 'up{job="db"}', values: 1 0 1}
  alert_rule_test:
  - alertname: Down
    eval_time: 1m
    exp_alerts:
    # The database.
    - exp_labels:
        severity: ticket  # Who hears of it.
        job: db
      exp_annotations:
        summary: "db is down"
    - exp_labels:
        job: api
        severity: ticket
      exp_annotations:
        summary: "api is down"
  - alertname: Down
    eval_time: 2m
    exp_alerts: []
  - alertname: Down
    exp_alerts: &api  # Shared.
    - exp_labels: {"job": "api", "severity": "ticket"}
      exp_annotations:
        summary: "api is down"
  - {alertname: Down, eval_time: 30s, exp_alerts: *api}
  - alertname: Down
    eval_time: 2m
    exp_alerts: []
  promql_expr_test:
  - &sum
    expr: sum(up)
    exp_samples:
    - value: 1  # Still right?
  - <<: *sum
    eval_time: 2m
    exp_samples:
      - labels: "{}"
        value: 2
  - {"exp_samples": [{"labels": "{}", "value": .inf}], expr: 1 / 0}
  - expr: up
    exp_samples:
    - labels: '{job="db", __name__="up"}'
      value: 1.0
    - labels: 'up{job="api"}'
- input_series:
  - {series: 'odd{text="no"}', values: 1}
  - {series: 'odd{text="1e3"}', values: 1}
  - {series: 'odd{text="a: \"b\" # c"}', values: 1}
  - {series: 'odd{text="*x\n- y\\\u2028"}', values: 1}
  alert_rule_test:
  - alertname: Odd
    exp_alerts:  # To be filled in.
      - exp_labels:
          text: "*x\n- y\\\u2028"
        exp_annotations:
          text: "*x\n- y\\\u2028"
      - exp_labels:
          text: "1e3"
        exp_annotations:
          text: "1e3"
      - exp_labels:
          text: 'a: "b" # c'
        exp_annotations:
          text: 'a: "b" # c'
      - exp_labels:
          text: "no"
        exp_annotations:
          text: "no"
  - alertname: Odd
    eval_time: 10m
    exp_alerts:
  promql_expr_test:
  - expr: count(odd)
    exp_samples:
      - labels: "{}"
        value: 4
