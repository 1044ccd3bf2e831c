groups: [{name: g, rules: [{alert: Gone, expr: absent(errors)}]}]
