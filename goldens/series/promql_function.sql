-- SQL's table function promql.
-- RUN: %exit 1 %engines qe-run --series %S/../data/requests.om --keep-going --format csv %s 2>&1 | %check

CREATE TABLE owners (job VARCHAR, team VARCHAR);
INSERT INTO owners VALUES ('api', 'core'), ('web', 'front');

-- Without a time, it runs at the newest sample.
SELECT team, value FROM promql('sum by (job) (rate(requests_total[2m]))') JOIN owners USING (job);

FROM promql('count(requests_total)', TIMESTAMP '2024-01-01 00:01:00', '2024-01-01T01:02:00+01:00', INTERVAL '1 minute');

SELECT a.value - b.value AS growth
FROM promql('sum(requests_total)', '2024-01-01 00:02:00') a,
     promql('sum(requests_total)', TIMESTAMPTZ '2024-01-01 00:02:00Z' - INTERVAL '1 minute') b;

-- The labels have their columns even when the answer is empty.
FROM promql('label_replace(requests_total, "copy", "$1", "job", "(.*)") > 1e9');

FROM promql('quantile(2, vector(1))');

FROM promql('sum(');

FROM promql('clear');

FROM promql('up', now(), now(), '0s');

FROM promql('up', 5);
