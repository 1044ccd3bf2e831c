groups:
  - name: alerts
    interval: 1h
    rules:
      - {alert: Down, expr: job:up == 0, for: 1h}
      - {alert: Any, expr: 'count(ALERTS{alertname="Down"})', labels: {at: '{{ $externalLabels.at }}'}}
      - {alert: Typo, expr: upp == 0}
  - name: records
    interval: 1h
    rules:
      - {record: job:up, expr: up}
