-- RUN: %engines qe-run --format csv %s | %check
-- RUN: qe-run --verify %s > %t 2>&1
-- RUN: qe-run %s > %t.direct && qe-bind %s | qe-plan --from plan | qe-run --from plan | diff %t.direct -

-- Text is counted in characters.
SELECT SUBSTRING('größer' FROM 3 FOR 2) AS sub, POSITION('e' IN 'größer') AS at, left('größer', -2) AS l,
       lpad('ö', 3, '.') AS pad, reverse('größer') AS r, upper('été') AS u;
--      CHECK:sub,at,l,pad,r,u
-- CHECK-NEXT:öß,5,größ,..ö,reßörg,ÉTÉ
SELECT TRIM(BOTH 'x' FROM 'xxaxx') AS trimmed, split_part('a,b,c', ',', -1) AS part, replace('aXa', 'a', 'bb') AS rep,
       translate('abc', 'ab', 'x') AS tr, regexp_replace('a1b22', '[0-9]+', '#', 'g') AS re;
-- CHECK-EMPTY:
-- CHECK-NEXT:trimmed,part,rep,tr,re
-- CHECK-NEXT:a,c,bbXbb,xc,a#b#

-- concat skips NULLs, where || gives NULL.
SELECT concat('a', NULL, 1) AS c, concat_ws('-', 'a', NULL, '', 'b') AS ws, 'a' || NULL AS n;
-- CHECK-EMPTY:
-- CHECK-NEXT:c,ws,n
-- CHECK-NEXT:a1,a--b,

-- So do greatest and least.
SELECT greatest(1, NULL, 2.5) AS g, least('b', 'a', NULL) AS l, nullif(1, 1) AS n, ifnull(NULL, 2) AS i;
-- CHECK-EMPTY:
-- CHECK-NEXT:g,l,n,i
-- CHECK-NEXT:2.5,a,,2

-- Rounding keeps exact numbers exact, and rounds halves away from zero.
SELECT round(2.5) AS up, round(-1.25, 1) AS down, round(1250, -2) AS hundreds, floor(-0.5) AS f, trunc(1.99) AS t;
-- CHECK-EMPTY:
-- CHECK-NEXT:up,down,hundreds,f,t
-- CHECK-NEXT:3.0,-1.30,1300,-1.0,1.00
SELECT power(2, 10) AS p, sqrt(2.25) AS s, gcd(12, 18) AS g, 6 & 3 AS bits, 1 << 4 AS shifted;
-- CHECK-EMPTY:
-- CHECK-NEXT:p,s,g,bits,shifted
-- CHECK-NEXT:1024.0,1.5,6,2,16

-- Parts of dates. The last day of 2024 is in the first week of 2025.
SELECT EXTRACT(YEAR FROM d) AS y, date_part('week', d) AS w, date_part('dow', d) AS dow, CAST(date_trunc('quarter', d) AS DATE) AS q
FROM (SELECT make_date(2024, 12, 31) AS d);
-- CHECK-EMPTY:
-- CHECK-NEXT:y,w,dow,q
-- CHECK-NEXT:2024,1,2,2024-10-01
SELECT date_bin(INTERVAL '15 minutes', TIMESTAMP '2024-01-01 10:44:00') AS bin, to_char(DATE '2024-02-29', '%d/%m/%Y') AS text,
       to_date('29.02.2024', '%Y-%m-%d', '%d.%m.%Y') AS second_format, to_timestamp(86400) AS epoch;
-- CHECK-EMPTY:
-- CHECK-NEXT:bin,text,second_format,epoch
-- CHECK-NEXT:2024-01-01T10:30:00,29/02/2024,2024-02-29,1970-01-02T00:00:00

-- NULL flags are none, whether written or computed.
SELECT regexp_like('A', 'a', NULL) AS written, regexp_like('A', 'a', flags) AS computed
FROM (VALUES ('i'), (NULL)) AS v (flags);
-- CHECK-EMPTY:
-- CHECK-NEXT:written,computed
-- CHECK-NEXT:false,true
-- CHECK-NEXT:false,false
