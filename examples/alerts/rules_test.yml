rule_files:
  - rules.yml
tests:
  - name: errors page after five minutes
    interval: 1m
    input_series:
      - series: 'errors_total{job="api"}'
        values: 0+120x10  # Two errors a second.
    alert_rule_test:
      - alertname: ManyErrors
        eval_time: 5m
        exp_alerts: []
      - alertname: ManyErrors
        eval_time: 10m
        exp_alerts:
          - exp_labels:
              job: api
              severity: page
            exp_annotations:
              summary: api has 2 errors a second
