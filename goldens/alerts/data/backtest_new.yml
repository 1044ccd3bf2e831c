groups:
  - name: alerts
    interval: 1h
    rules:
      - {alert: Down, expr: up == 0, keep_firing_for: 2h}
