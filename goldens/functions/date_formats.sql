-- Each code of a date format, written and read.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1

-- Confirmed on DataFusion.
SELECT *, to_char(t, '%Y %C %y %q %m %d %e %j'), to_char(t, '%a %w %u %V %G %g %U %W'),
  to_char(t, '%H %k %I %l %p %P %M %S')
FROM (VALUES (TIMESTAMP '2024-02-29 13:45:56.789123'), (TIMESTAMP '2021-01-03 00:00:00'),
  (TIMESTAMP '2020-12-31 12:00:00.5'), (TIMESTAMP '2024-12-30 09:05:07.000001'),
  (TIMESTAMP '1969-12-31 23:59:59.999'), (TIMESTAMP '2023-01-01 11:59:00'),
  (TIMESTAMP '2018-01-01 01:00:00'), (TIMESTAMP '2019-01-06 00:00:00'),
  (TIMESTAMP '2019-01-07 00:00:00'), (TIMESTAMP '2000-07-04 22:10:00'),
  (TIMESTAMP '1900-03-01 04:03:02'), (NULL)) v (t);
--      CHECK:t,"to_char(t, '%Y %C %y %q %m %d %e %j')","to_char(t, '%a %w %u %V %G %g %U %W')","to_char(t, '%H %k %I %l %p %P %M %S')"
-- CHECK-NEXT:2024-02-29T13:45:56.789123,2024 20 24 1 02 29 29 060,Thu 4 4 09 2024 24 08 09,13 13 01  1 PM pm 45 56
-- CHECK-NEXT:2021-01-03T00:00:00,2021 20 21 1 01 03  3 003,Sun 0 7 53 2020 20 01 00,00  0 12 12 AM am 00 00
-- CHECK-NEXT:2020-12-31T12:00:00.500,2020 20 20 4 12 31 31 366,Thu 4 4 53 2020 20 52 52,12 12 12 12 PM pm 00 00
-- CHECK-NEXT:2024-12-30T09:05:07.000001,2024 20 24 4 12 30 30 365,Mon 1 1 01 2025 25 52 53,09  9 09  9 AM am 05 07
-- CHECK-NEXT:1969-12-31T23:59:59.999,1969 19 69 4 12 31 31 365,Wed 3 3 01 1970 70 52 52,23 23 11 11 PM pm 59 59
-- CHECK-NEXT:2023-01-01T11:59:00,2023 20 23 1 01 01  1 001,Sun 0 7 52 2022 22 01 00,11 11 11 11 AM am 59 00
-- CHECK-NEXT:2018-01-01T01:00:00,2018 20 18 1 01 01  1 001,Mon 1 1 01 2018 18 00 01,01  1 01  1 AM am 00 00
-- CHECK-NEXT:2019-01-06T00:00:00,2019 20 19 1 01 06  6 006,Sun 0 7 01 2019 19 01 00,00  0 12 12 AM am 00 00
-- CHECK-NEXT:2019-01-07T00:00:00,2019 20 19 1 01 07  7 007,Mon 1 1 02 2019 19 01 01,00  0 12 12 AM am 00 00
-- CHECK-NEXT:2000-07-04T22:10:00,2000 20 00 3 07 04  4 186,Tue 2 2 27 2000 00 27 27,22 22 10 10 PM pm 10 00
-- CHECK-NEXT:1900-03-01T04:03:02,1900 19 00 1 03 01  1 060,Thu 4 4 09 1900 00 08 09,04  4 04  4 AM am 03 02
-- CHECK-NEXT:,,,

-- Confirmed on DataFusion.
SELECT *, to_char(t, '%s'), to_char(t, '%S%.f %.3f %.6f %.9f'),
  to_char(t, '%3f %6f %9f %f'), to_char(t, '%-d %_d %0e %-m %_m %-j %_j %-H %_H %0k %-y')
FROM (VALUES (TIMESTAMP '2024-02-29 13:45:56.789123'), (TIMESTAMP '2021-01-03 00:00:00'),
  (TIMESTAMP '2020-12-31 12:00:00.5'), (TIMESTAMP '2024-12-30 09:05:07.000001'),
  (TIMESTAMP '1969-12-31 23:59:59.999'), (NULL)) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,"to_char(t, '%s')","to_char(t, '%S%.f %.3f %.6f %.9f')","to_char(t, '%3f %6f %9f %f')","to_char(t, '%-d %_d %0e %-m %_m %-j %_j %-H %_H %0k %-y')"
-- CHECK-NEXT:2024-02-29T13:45:56.789123,1709214356,56.789123 .789 .789123 .789123000,789 789123 789123000 789123000,29 29 29 2  2 60  60 13 13 13 24
-- CHECK-NEXT:2021-01-03T00:00:00,1609632000,00 .000 .000000 .000000000,000 000000 000000000 000000000,3  3 03 1  1 3   3 0  0 00 21
-- CHECK-NEXT:2020-12-31T12:00:00.500,1609416000,00.500 .500 .500000 .500000000,500 500000 500000000 500000000,31 31 31 12 12 366 366 12 12 12 20
-- CHECK-NEXT:2024-12-30T09:05:07.000001,1735549507,07.000001 .000 .000001 .000001000,000 000001 000001000 000001000,30 30 30 12 12 365 365 9  9 09 24
-- CHECK-NEXT:1969-12-31T23:59:59.999,-1,59.999 .999 .999000 .999000000,999 999000 999000000 999000000,31 31 31 12 12 365 365 23 23 23 69
-- CHECK-NEXT:,,,,

-- Confirmed on DataFusion.
SELECT *, to_char(t, '%F %D %x %v'), to_char(t, '%R %T %X %r'), to_char(t, '%c'),
  to_char(t, '100%% é %Y'), date_format(t, '%F'),
  replace(replace(to_char(t, '%Y%t%m%n%d'), chr(9), 'tab'), chr(10), 'nl')
FROM (VALUES (TIMESTAMP '2024-02-29 13:45:56.789123'), (TIMESTAMP '2021-01-03 00:00:00'),
  (NULL)) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,"to_char(t, '%F %D %x %v')","to_char(t, '%R %T %X %r')","to_char(t, '%c')","to_char(t, '100%% é %Y')","date_format(t, '%F')","replace(replace(to_char(t, '%Y%t%m%n%d'), chr(9), 'tab'), chr(10), 'nl')"
-- CHECK-NEXT:2024-02-29T13:45:56.789123,2024-02-29 02/29/24 02/29/24 29-Feb-2024,13:45 13:45:56 13:45:56 01:45:56 PM,Thu Feb 29 13:45:56 2024,100% é 2024,2024-02-29,2024tab02nl29
-- CHECK-NEXT:2021-01-03T00:00:00,2021-01-03 01/03/21 01/03/21  3-Jan-2021,00:00 00:00:00 00:00:00 12:00:00 AM,Sun Jan  3 00:00:00 2021,100% é 2021,2021-01-03,2021tab01nl03
-- CHECK-NEXT:,,,,,,

-- Confirmed on DataFusion.
SELECT *, to_char(t, '%z %:z %::z %:::z'), to_char(t, '%+')
FROM (VALUES (TIMESTAMP '2024-02-29 13:45:56.789123')) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,"to_char(t, '%z %:z %::z %:::z')","to_char(t, '%+')"
-- CHECK-NEXT:2024-02-29T13:45:56.789123,+0000 +00:00 +00:00:00 +00,2024-02-29T13:45:56.789123+00:00

-- No peer confirms these. qe differs on purpose: the zone is always UTC, and is written by that
-- name.
SELECT *, to_char(t, '%Z') FROM (VALUES (TIMESTAMP '2024-02-29 13:45:56.789123')) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,"to_char(t, '%Z')"
-- CHECK-NEXT:2024-02-29T13:45:56.789123,UTC

-- Confirmed on DataFusion.
SELECT *, to_char(d, '%b %h %B %a %A %q')
FROM (VALUES (DATE '2024-01-08'), (DATE '2024-02-09'), (DATE '2024-03-10'),
  (DATE '2024-04-11'), (DATE '2024-05-12'), (DATE '2024-06-13'), (DATE '2024-07-14'),
  (DATE '2024-08-15'), (DATE '2024-09-16'), (DATE '2024-10-17'), (DATE '2024-11-18'),
  (DATE '2024-12-19'), (DATE '2024-01-07'), (DATE '2024-01-09'), (DATE '2024-01-10'),
  (DATE '2024-01-11'), (DATE '2024-01-12'), (DATE '2024-01-13'), (NULL)) v (d);
-- CHECK-EMPTY:
-- CHECK-NEXT:d,"to_char(d, '%b %h %B %a %A %q')"
-- CHECK-NEXT:2024-01-08,Jan Jan January Mon Monday 1
-- CHECK-NEXT:2024-02-09,Feb Feb February Fri Friday 1
-- CHECK-NEXT:2024-03-10,Mar Mar March Sun Sunday 1
-- CHECK-NEXT:2024-04-11,Apr Apr April Thu Thursday 2
-- CHECK-NEXT:2024-05-12,May May May Sun Sunday 2
-- CHECK-NEXT:2024-06-13,Jun Jun June Thu Thursday 2
-- CHECK-NEXT:2024-07-14,Jul Jul July Sun Sunday 3
-- CHECK-NEXT:2024-08-15,Aug Aug August Thu Thursday 3
-- CHECK-NEXT:2024-09-16,Sep Sep September Mon Monday 3
-- CHECK-NEXT:2024-10-17,Oct Oct October Thu Thursday 4
-- CHECK-NEXT:2024-11-18,Nov Nov November Mon Monday 4
-- CHECK-NEXT:2024-12-19,Dec Dec December Thu Thursday 4
-- CHECK-NEXT:2024-01-07,Jan Jan January Sun Sunday 1
-- CHECK-NEXT:2024-01-09,Jan Jan January Tue Tuesday 1
-- CHECK-NEXT:2024-01-10,Jan Jan January Wed Wednesday 1
-- CHECK-NEXT:2024-01-11,Jan Jan January Thu Thursday 1
-- CHECK-NEXT:2024-01-12,Jan Jan January Fri Friday 1
-- CHECK-NEXT:2024-01-13,Jan Jan January Sat Saturday 1
-- CHECK-NEXT:,

-- An error on DataFusion too.
SELECT to_char(DATE '2024-02-29', f) FROM (VALUES ('%Q')) v (f);
-- CHECK-NEXT:runtime error: the date format '%Q' has the unknown code '%Q'
-- CHECK-NEXT:a percent sign is written %%
SELECT to_char(DATE '2024-02-29', f) FROM (VALUES ('%Y%')) v (f);
-- CHECK-NEXT:runtime error: the date format '%Y%' has the unknown code '%'
-- CHECK-NEXT:a percent sign is written %%

-- No peer confirms this error. qe differs on purpose: a format needs a code, and only known ones.
SELECT to_char(DATE '2024-02-29', f) FROM (VALUES ('YYYY')) v (f);
-- CHECK-NEXT:runtime error: the date format 'YYYY' has no % code
-- CHECK-NEXT:did you mean '%Y'?

-- Confirmed on DataFusion; some values on DuckDB.
SELECT *, to_timestamp(s, f)
FROM (VALUES ('29/02/2024 13:45:56', '%d/%m/%Y %H:%M:%S'),
  ('1/2/2024 3:4:5', '%d/%m/%Y %H:%M:%S'), ('20240229134556', '%Y%m%d%H%M%S'),
  ('2024-02-29', '%F'), ('02/29/24', '%D'), ('01/01/69', '%x'), ('01/01/70', '%D'),
  ('19 68-03-04', '%C %y-%m-%d'), (' 4-Jul-2021', '%v'), ('4 JULY 2021', '%e %B %Y'),
  ('4 sep 2021', '%e %b %Y'), ('31 December 1969', '%d %B %Y'), ('1 Jan 2021', '%d %h %Y'),
  ('2024 366', '%Y %j'), ('2024 001', '%Y %j'), ('2020-W53-7', '%G-W%V-%u'),
  ('2025-W01-1', '%G-W%V-%u'), ('2021-W01-1', '%G-W%V-%u'), ('2026-W01-4', '%G-W%V-%u'),
  ('20 53 Fri', '%g %V %a'), ('2023 01 0', '%Y %U %w'), ('2024 00 6', '%Y %U %w'),
  ('2024 01 0', '%Y %U %w'), ('2022 01 0', '%Y %U %w'), ('2023 00 Sunday', '%Y %W %A'),
  ('2024 01 1', '%Y %W %u'), ('2019 01 1', '%Y %W %u'), ('2024 53 2', '%Y %W %u'),
  ('Thu Feb 29 13:45:56 2024', '%c'), ('2024-02-29 12:00:00 AM', '%F %r'),
  ('2024-02-29 12:30:00 PM', '%F %r'), ('2024-02-29 1:05 pm', '%F %l:%M %P'),
  ('2024-02-29 11:59 am', '%F %I:%M %p'), ('2024-02-29  9:05', '%F %k:%M'),
  ('2024-02-29 23:59', '%F %R'), ('2024-02-2913:45:56', '%F %X'),
  ('2024-02-29   13:45:56', '%F %T'), ('2024-02-29 13:45:56.5', '%F %T%.f'),
  ('2024-02-29 13:45:56', '%F %T%.f'), ('2024-02-29 13:45:56.123', '%F %T%.3f'),
  ('2024-02-29 13:45:56.123456', '%F %T%.6f'),
  ('2024-02-29 13:45:56.123456000', '%F %T%.9f'), ('2024-02-29 13:45:56 123', '%F %T %3f'),
  ('13:45:56 1234562024-02-29', '%T %6f%F'), ('2024-02-29 13:45:56 123456000', '%F %T %9f'),
  ('2024-02-29 13:45:56.123456000', '%F %T.%f'), ('2016-12-31 23:59:60', '%F %T'),
  ('2024-02-29 01:00:00 +0230', '%F %T %z'), ('2024-02-29 23:00:00 -02:30', '%F %T %:z'),
  ('2024-02-29 01:00:00 −02:00', '%F %T %:z'), ('2024-02-29 01:00:00 +23:59', '%F %T %:z'),
  ('2024-02-29 01:00:00+02', '%F %T%#z'), ('2024-02-29 01:00:00Z', '%F %T%#z'),
  ('2024-02-29 01:00:00 UTC', '%F %T %Z'), ('2024-02-29 01:00:00 GMT', '%F %T %Z'),
  ('2024-02-29T01:00:00.5+02:00', '%+'), ('1700000000', '%s'), ('1700000000.25', '%s%.f'),
  ('2024-02-29 100%', '%F 100%%'), ('2024年2月29日', '%Y年%m月%d日'), ('2024-02-29 1', '%F %q'),
  ('2024-02-29 13:45:56 1', '%F %T %q'), ('2024', '%Y'), ('2024-07', '%Y-%m'),
  ('2024-02-29 1:05 PM', '%F %l:%M %p'), (NULL, '%d/%m/%Y %H:%M:%S'),
  ('29/02/2024 13:45:56', NULL)) v (s, f);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,f,"to_timestamp(s, f)"
-- CHECK-NEXT:29/02/2024 13:45:56,%d/%m/%Y %H:%M:%S,2024-02-29T13:45:56
-- CHECK-NEXT:1/2/2024 3:4:5,%d/%m/%Y %H:%M:%S,2024-02-01T03:04:05
-- CHECK-NEXT:20240229134556,%Y%m%d%H%M%S,2024-02-29T13:45:56
-- CHECK-NEXT:2024-02-29,%F,2024-02-29T00:00:00
-- CHECK-NEXT:02/29/24,%D,2024-02-29T00:00:00
-- CHECK-NEXT:01/01/69,%x,2069-01-01T00:00:00
-- CHECK-NEXT:01/01/70,%D,1970-01-01T00:00:00
-- CHECK-NEXT:19 68-03-04,%C %y-%m-%d,1968-03-04T00:00:00
-- CHECK-NEXT:" 4-Jul-2021",%v,2021-07-04T00:00:00
-- CHECK-NEXT:4 JULY 2021,%e %B %Y,2021-07-04T00:00:00
-- CHECK-NEXT:4 sep 2021,%e %b %Y,2021-09-04T00:00:00
-- CHECK-NEXT:31 December 1969,%d %B %Y,1969-12-31T00:00:00
-- CHECK-NEXT:1 Jan 2021,%d %h %Y,2021-01-01T00:00:00
-- CHECK-NEXT:2024 366,%Y %j,2024-12-31T00:00:00
-- CHECK-NEXT:2024 001,%Y %j,2024-01-01T00:00:00
-- CHECK-NEXT:2020-W53-7,%G-W%V-%u,2021-01-03T00:00:00
-- CHECK-NEXT:2025-W01-1,%G-W%V-%u,2024-12-30T00:00:00
-- CHECK-NEXT:2021-W01-1,%G-W%V-%u,2021-01-04T00:00:00
-- CHECK-NEXT:2026-W01-4,%G-W%V-%u,2026-01-01T00:00:00
-- CHECK-NEXT:20 53 Fri,%g %V %a,2021-01-01T00:00:00
-- CHECK-NEXT:2023 01 0,%Y %U %w,2023-01-01T00:00:00
-- CHECK-NEXT:2024 00 6,%Y %U %w,2024-01-06T00:00:00
-- CHECK-NEXT:2024 01 0,%Y %U %w,2024-01-07T00:00:00
-- CHECK-NEXT:2022 01 0,%Y %U %w,2022-01-02T00:00:00
-- CHECK-NEXT:2023 00 Sunday,%Y %W %A,2023-01-01T00:00:00
-- CHECK-NEXT:2024 01 1,%Y %W %u,2024-01-01T00:00:00
-- CHECK-NEXT:2019 01 1,%Y %W %u,2019-01-07T00:00:00
-- CHECK-NEXT:2024 53 2,%Y %W %u,2024-12-31T00:00:00
-- CHECK-NEXT:Thu Feb 29 13:45:56 2024,%c,2024-02-29T13:45:56
-- CHECK-NEXT:2024-02-29 12:00:00 AM,%F %r,2024-02-29T00:00:00
-- CHECK-NEXT:2024-02-29 12:30:00 PM,%F %r,2024-02-29T12:30:00
-- CHECK-NEXT:2024-02-29 1:05 pm,%F %l:%M %P,2024-02-29T13:05:00
-- CHECK-NEXT:2024-02-29 11:59 am,%F %I:%M %p,2024-02-29T11:59:00
-- CHECK-NEXT:2024-02-29  9:05,%F %k:%M,2024-02-29T09:05:00
-- CHECK-NEXT:2024-02-29 23:59,%F %R,2024-02-29T23:59:00
-- CHECK-NEXT:2024-02-2913:45:56,%F %X,2024-02-29T13:45:56
-- CHECK-NEXT:2024-02-29   13:45:56,%F %T,2024-02-29T13:45:56
-- CHECK-NEXT:2024-02-29 13:45:56.5,%F %T%.f,2024-02-29T13:45:56.500
-- CHECK-NEXT:2024-02-29 13:45:56,%F %T%.f,2024-02-29T13:45:56
-- CHECK-NEXT:2024-02-29 13:45:56.123,%F %T%.3f,2024-02-29T13:45:56.123
-- CHECK-NEXT:2024-02-29 13:45:56.123456,%F %T%.6f,2024-02-29T13:45:56.123456
-- CHECK-NEXT:2024-02-29 13:45:56.123456000,%F %T%.9f,2024-02-29T13:45:56.123456
-- CHECK-NEXT:2024-02-29 13:45:56 123,%F %T %3f,2024-02-29T13:45:56.123
-- CHECK-NEXT:13:45:56 1234562024-02-29,%T %6f%F,2024-02-29T13:45:56.123456
-- CHECK-NEXT:2024-02-29 13:45:56 123456000,%F %T %9f,2024-02-29T13:45:56.123456
-- CHECK-NEXT:2024-02-29 13:45:56.123456000,%F %T.%f,2024-02-29T13:45:56.123456
-- CHECK-NEXT:2016-12-31 23:59:60,%F %T,2017-01-01T00:00:00
-- CHECK-NEXT:2024-02-29 01:00:00 +0230,%F %T %z,2024-02-28T22:30:00
-- CHECK-NEXT:2024-02-29 23:00:00 -02:30,%F %T %:z,2024-03-01T01:30:00
-- CHECK-NEXT:2024-02-29 01:00:00 −02:00,%F %T %:z,2024-02-29T03:00:00
-- CHECK-NEXT:2024-02-29 01:00:00 +23:59,%F %T %:z,2024-02-28T01:01:00
-- CHECK-NEXT:2024-02-29 01:00:00+02,%F %T%#z,2024-02-28T23:00:00
-- CHECK-NEXT:2024-02-29 01:00:00Z,%F %T%#z,2024-02-29T01:00:00
-- CHECK-NEXT:2024-02-29 01:00:00 UTC,%F %T %Z,2024-02-29T01:00:00
-- CHECK-NEXT:2024-02-29 01:00:00 GMT,%F %T %Z,2024-02-29T01:00:00
-- CHECK-NEXT:2024-02-29T01:00:00.5+02:00,%+,2024-02-28T23:00:00.500
-- CHECK-NEXT:1700000000,%s,2023-11-14T22:13:20
-- CHECK-NEXT:1700000000.25,%s%.f,2023-11-14T22:13:20.250
-- CHECK-NEXT:2024-02-29 100%,%F 100%%,2024-02-29T00:00:00
-- CHECK-NEXT:2024年2月29日,%Y年%m月%d日,2024-02-29T00:00:00
-- CHECK-NEXT:2024-02-29 1,%F %q,2024-02-29T00:00:00
-- CHECK-NEXT:2024-02-29 13:45:56 1,%F %T %q,2024-02-29T13:45:56
-- CHECK-NEXT:2024,%Y,2024-01-01T00:00:00
-- CHECK-NEXT:2024-07,%Y-%m,2024-07-01T00:00:00
-- CHECK-NEXT:2024-02-29 1:05 PM,%F %l:%M %p,2024-02-29T13:05:00
-- CHECK-NEXT:,%d/%m/%Y %H:%M:%S,
-- CHECK-NEXT:29/02/2024 13:45:56,,

-- No peer confirms these. qe differs on purpose: the smallest units or the date may be missing, no
-- field is ignored, seconds may be negative, %f is a fraction, padding counts, and each offset code
-- reads them all.
SELECT *, to_timestamp(s, f)
FROM (VALUES ('-1', '%s'), ('2024 3', '%Y %q'), ('13:45', '%H:%M'),
  ('2024-02-29 13', '%F %H'), ('987-06-05', '%-Y-%m-%d'),
  ('2024-02-29 01:00:00 +02:00:30', '%F %T %::z'),
  ('2024-02-29 01:00:00 +02', '%F %T %:::z'),
  ('2024-02-29 01:00:00 +0100 (CET)', '%F %T %z (%Z)'), ('2024-02-29  105', '%F %k%M'),
  ('2024-02-29 13:45:07.5', '%F %H:%M:%S.%f')) v (s, f);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,f,"to_timestamp(s, f)"
-- CHECK-NEXT:-1,%s,1969-12-31T23:59:59
-- CHECK-NEXT:2024 3,%Y %q,2024-07-01T00:00:00
-- CHECK-NEXT:13:45,%H:%M,1970-01-01T13:45:00
-- CHECK-NEXT:2024-02-29 13,%F %H,2024-02-29T13:00:00
-- CHECK-NEXT:987-06-05,%-Y-%m-%d,0987-06-05T00:00:00
-- CHECK-NEXT:2024-02-29 01:00:00 +02:00:30,%F %T %::z,2024-02-28T22:59:30
-- CHECK-NEXT:2024-02-29 01:00:00 +02,%F %T %:::z,2024-02-28T23:00:00
-- CHECK-NEXT:2024-02-29 01:00:00 +0100 (CET),%F %T %z (%Z),2024-02-29T00:00:00
-- CHECK-NEXT:2024-02-29  105,%F %k%M,2024-02-29T01:05:00
-- CHECK-NEXT:2024-02-29 13:45:07.5,%F %H:%M:%S.%f,2024-02-29T13:45:07.500

-- An error on DataFusion too.
SELECT to_timestamp(s, f) FROM (VALUES ('2023-02-29', '%F')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2023-02-29' as TIMESTAMP: its fields contradict each other or the calendar
SELECT to_timestamp(s, f) FROM (VALUES ('2024-13-01', '%F')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-13-01' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-00-01', '%F')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-00-01' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-01-32', '%F')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-01-32' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29x', '%F')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29x' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02', '%F')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('24-02-29', '%F')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '24-02-29' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2023 366', '%Y %j')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2023 366' as TIMESTAMP: its fields contradict each other or the calendar
SELECT to_timestamp(s, f) FROM (VALUES ('2021-W53-1', '%G-W%V-%u')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2021-W53-1' as TIMESTAMP: its fields contradict each other or the calendar
SELECT to_timestamp(s, f) FROM (VALUES ('Fri 2024-02-29', '%a %F')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read 'Fri 2024-02-29' as TIMESTAMP: its fields contradict each other or the calendar
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 2', '%F %q')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 2' as TIMESTAMP: its fields contradict each other or the calendar
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 03', '%F %m')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 03' as TIMESTAMP: its fields contradict each other or the calendar
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 24:00', '%F %R')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 24:00' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 13:60', '%F %R')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 13:60' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 13:00:61', '%F %T')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 13:00:61' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 13:00 PM', '%F %I:%M %p')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 13:00 PM' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 00:00 AM', '%F %I:%M %p')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 00:00 AM' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 03:00 PM', '%F %H:%M %p')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 03:00 PM' as TIMESTAMP: its fields contradict each other or the calendar
SELECT to_timestamp(s, f) FROM (VALUES ('02-29', '%m-%d')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '02-29' as TIMESTAMP: the format's fields do not single out a time
-- CHECK-NEXT:a day needs its month and year, %V needs %G and a weekday, %U and %W need %Y and a weekday, and %I needs %p
SELECT to_timestamp(s, f) FROM (VALUES ('07', '%m')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '07' as TIMESTAMP: the format's fields do not single out a time
-- CHECK-NEXT:a day needs its month and year, %V needs %G and a weekday, %U and %W need %Y and a weekday, and %I needs %p
SELECT to_timestamp(s, f) FROM (VALUES ('2024 13:00', '%Y %R')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024 13:00' as TIMESTAMP: the format's fields do not single out a time
-- CHECK-NEXT:a day needs its month and year, %V needs %G and a weekday, %U and %W need %Y and a weekday, and %I needs %p
SELECT to_timestamp(s, f) FROM (VALUES ('2024 10', '%Y %U')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024 10' as TIMESTAMP: the format's fields do not single out a time
-- CHECK-NEXT:a day needs its month and year, %V needs %G and a weekday, %U and %W need %Y and a weekday, and %I needs %p
SELECT to_timestamp(s, f) FROM (VALUES ('2024 10 1', '%Y %V %u')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024 10 1' as TIMESTAMP: the format's fields do not single out a time
-- CHECK-NEXT:a day needs its month and year, %V needs %G and a weekday, %U and %W need %Y and a weekday, and %I needs %p
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 01:00:00 12', '%F %T %3f')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 01:00:00 12' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 01:00:00.', '%F %T%.f')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 01:00:00.' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 01:00 +01:60', '%F %R %z')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 01:00 +01:60' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 01:00 0100', '%F %R %z')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 01:00 0100' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('4 Jux 2021', '%e %b %Y')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '4 Jux 2021' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('x', '%s')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read 'x' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('253402300800', '%s')) v (s, f);
-- CHECK-NEXT:runtime error: TIMESTAMP overflow

-- The result is a TIMESTAMP, which drops finer digits.
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 01:00:00.1234567', '%F %T%.f')) v (s, f);
-- CHECK-EMPTY:
-- CHECK-NEXT:"to_timestamp(s, f)"
-- CHECK-NEXT:2024-02-29T01:00:00.123456

-- An error on DuckDB too. qe differs from DataFusion on purpose.
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 03:00', '%F %I:%M')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 03:00' as TIMESTAMP: the format's fields do not single out a time
-- CHECK-NEXT:a day needs its month and year, %V needs %G and a weekday, %U and %W need %Y and a weekday, and %I needs %p
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 30', '%F %M')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 30' as TIMESTAMP: the format's fields do not single out a time
-- CHECK-NEXT:a day needs its month and year, %V needs %G and a weekday, %U and %W need %Y and a weekday, and %I needs %p
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 03 30', '%F %H %S')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 03 30' as TIMESTAMP: the format's fields do not single out a time
-- CHECK-NEXT:a day needs its month and year, %V needs %G and a weekday, %U and %W need %Y and a weekday, and %I needs %p
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 03:30 123', '%F %R %3f')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 03:30 123' as TIMESTAMP: the format's fields do not single out a time
-- CHECK-NEXT:a day needs its month and year, %V needs %G and a weekday, %U and %W need %Y and a weekday, and %I needs %p
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 01:00 +24:00', '%F %R %z')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 01:00 +24:00' as TIMESTAMP
SELECT to_timestamp(s, f) FROM (VALUES ('2024-02-29 01:00 CET', '%F %R %Z')) v (s, f);
-- CHECK-NEXT:runtime error: cannot read '2024-02-29 01:00 CET' as TIMESTAMP: a time zone's name other than UTC is not supported
-- CHECK-NEXT:replace the name by its offset, such as +02:00

-- Confirmed on DataFusion.
SELECT *, to_date(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T'),
  to_timestamp(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T'),
  to_timestamp_seconds(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T'),
  to_timestamp_millis(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T'),
  to_timestamp_micros(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T'),
  to_unixtime(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T')
FROM (VALUES ('29/02/2024 13:45:56.789123'), ('2024-03-01 01:02:03'),
  ('01/02/2024 00:00:00'), (NULL)) v (s);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,"to_date(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T')","to_timestamp(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T')","to_timestamp_seconds(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T')","to_timestamp_millis(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T')","to_timestamp_micros(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T')","to_unixtime(s, '%d/%m/%Y %T%.f', '%m/%d/%Y %T', '%F %T')"
-- CHECK-NEXT:29/02/2024 13:45:56.789123,2024-02-29,2024-02-29T13:45:56.789123,2024-02-29T13:45:56,2024-02-29T13:45:56.789,2024-02-29T13:45:56.789123,1709214356
-- CHECK-NEXT:2024-03-01 01:02:03,2024-03-01,2024-03-01T01:02:03,2024-03-01T01:02:03,2024-03-01T01:02:03,2024-03-01T01:02:03,1709254923
-- CHECK-NEXT:01/02/2024 00:00:00,2024-02-01,2024-02-01T00:00:00,2024-02-01T00:00:00,2024-02-01T00:00:00,2024-02-01T00:00:00,1706745600
-- CHECK-NEXT:,,,,,,

-- Confirmed on DuckDB.
SELECT *, to_char(t, '%Y %y %G') FROM (VALUES (TIMESTAMP '0987-06-05 04:03:02')) v (t);
-- CHECK-EMPTY:
-- CHECK-NEXT:t,"to_char(t, '%Y %y %G')"
-- CHECK-NEXT:0987-06-05T04:03:02,0987 87 0987
