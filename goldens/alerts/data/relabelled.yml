groups:
  - name: errors
    rules:
      - {record: job:errors, expr: 'sum by (job, code) (errors)'}
      - {record: peak, expr: max(peak or errors)}
      - {alert: Errors, expr: job:errors > 0}
      - {alert: Peak, expr: peak == 50}
