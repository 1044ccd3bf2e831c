rule_files: [failing_rules.yml, nowhere/*.yml]
tests:
  - input_series: [{series: 'many{i="1"}', values: 1x3}, {series: 'many{i="2"}', values: _ _ 1}]
    promql_expr_test: [{expr: up, eval_time: 3m}]
  - input_series: [{series: 'crowd{i="1"}', values: 1}, {series: 'crowd{i="2"}', values: 1}]
  - input_series: [{series: 'twins{i="1"}', values: 1}, {series: 'twins{i="2"}', values: 1}]
  - input_series:
      - {series: left, values: 1x9}
      - {series: 'right{i="1"}', values: 1x9}
      - {series: 'right{i="2"}', values: _x7 1}
    promql_expr_test: [{expr: up, eval_time: 9m}]
  - input_series: [{series: many, values: 1}, {series: copy, values: 2}]
  - input_series: [{series: when, values: 1}]
    alert_rule_test: [{alertname: Month}]
  - name: wrong results
    input_series: [{series: 'up{job="api"}', values: 0x9}]
    alert_rule_test:
      - {alertname: Down, eval_time: 4m, exp_alerts: [{exp_labels: {job: api}}]}
      - alertname: Down
        eval_time: 5m
        exp_alerts: [{exp_labels: {job: api}, exp_annotations: {summary: db is down}}]
      - {alertname: Dwon}
    promql_expr_test:
      - {expr: 0.1 + 0.2, exp_samples: [{value: 0.3}]}
      - {expr: 'up[1m]'}
  - name: passes
    promql_expr_test: [{expr: 0 / 0, exp_samples: [{value: .nan}]}]
