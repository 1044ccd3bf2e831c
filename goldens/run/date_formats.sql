-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | %check
-- RUN: %exit 1 %engines qe-run --keep-going --format csv --plan bound %s | %check

-- PM counts wherever it stands, also after a fraction.
SELECT to_timestamp('7/4/2021 9:15:30.25 PM', '%m/%d/%Y %I:%M:%S%.f %p') AS evening,
       to_timestamp('12:05 am, 4 July 2021', '%I:%M %P, %e %B %Y') AS night;
--      CHECK:evening,night
-- CHECK-NEXT:2021-07-04T21:15:30.250,2021-07-04T00:05:00

-- A week and a weekday name a day. ISO's last week of 2020 ends in 2021.
SELECT to_date('2020-W53-7', '%G-W%V-%u') AS iso, to_date('2021 01 Sun', '%Y %U %a') AS from_sunday,
       to_date('2021 01 Sun', '%Y %W %a') AS from_monday, to_date('2020-366', '%Y-%j') AS leap;
-- CHECK-EMPTY:
-- CHECK-NEXT:iso,from_sunday,from_monday,leap
-- CHECK-NEXT:2021-01-03,2021-01-03,2021-01-10,2020-12-31

-- Numbers can lose or change their padding, and fractions have several widths.
SELECT to_char(TIMESTAMP '2021-01-03 04:05:06.12', '%-d|%_m|%k|%q|%G-%V|%.f|%6f|%f|%v|%:z %Z|%+') AS text;
-- CHECK-EMPTY:
-- CHECK-NEXT:text
-- CHECK-NEXT:"3| 1| 4|1|2020-53|.120|120000|120000000| 3-Jan-2021|+00:00 UTC|2021-01-03T04:05:06.120+00:00"

-- Of several formats, the first that fits is taken. %Y needs four digits, and a NULL never fits.
SELECT to_date(s, NULL, '%d/%m/%Y', '%d/%m/%y', '%m/%d/%Y') AS day
FROM (VALUES ('04/07/2021'), ('04/07/21'), ('07/31/2021'), (NULL)) v(s);
-- CHECK-EMPTY:
-- CHECK-NEXT:day
-- CHECK-NEXT:2021-07-04
-- CHECK-NEXT:2021-07-04
-- CHECK-NEXT:2021-07-31
-- CHECK-EMPTY:

-- Fields that no time has are an error.
SELECT to_date('Tue 2021-07-04', '%a %F');
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:8: runtime error: cannot read 'Tue 2021-07-04' as TIMESTAMP: its fields contradict each other or the calendar
-- CHECK-NEXT:SELECT to_date('Tue 2021-07-04', '%a %F');
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
SELECT to_timestamp('2021-07-04 09:15 PM', '%F %H:%M %p');
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:8: runtime error: cannot read '2021-07-04 09:15 PM' as TIMESTAMP: its fields contradict each other or the calendar
-- CHECK-NEXT:SELECT to_timestamp('2021-07-04 09:15 PM', '%F %H:%M %p');
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
SELECT to_date('2021-366', '%Y-%j');
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:8: runtime error: cannot read '2021-366' as TIMESTAMP: its fields contradict each other or the calendar
-- CHECK-NEXT:SELECT to_date('2021-366', '%Y-%j');
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~
SELECT to_date('2021-W53-1', '%G-W%V-%u');
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:8: runtime error: cannot read '2021-W53-1' as TIMESTAMP: its fields contradict each other or the calendar
-- CHECK-NEXT:SELECT to_date('2021-W53-1', '%G-W%V-%u');
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~

-- So are fields that leave the time open, and a zone that would have to be ignored.
SELECT to_date('2021-W27', '%G-W%V');
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:8: runtime error: cannot read '2021-W27' as TIMESTAMP: the format's fields do not single out a time
-- CHECK-NEXT:SELECT to_date('2021-W27', '%G-W%V');
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:a day needs its month and year, %V needs %G and a weekday, %U and %W need %Y and a weekday, and %I needs %p
SELECT to_timestamp('2021-07-04 09:15 EDT', '%F %R %Z');
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:8: runtime error: cannot read '2021-07-04 09:15 EDT' as TIMESTAMP: a time zone's name other than UTC is not supported
-- CHECK-NEXT:SELECT to_timestamp('2021-07-04 09:15 EDT', '%F %R %Z');
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:replace the name by its offset, such as +02:00

-- An unknown code is refused by name, whether the format is a constant or comes from a row.
SELECT to_char(DATE '2021-07-04', '%Y %Q') WHERE FALSE;
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:35: bind error: the date format '%Y %Q' has the unknown code '%Q'
-- CHECK-NEXT:SELECT to_char(DATE '2021-07-04', '%Y %Q') WHERE FALSE;
-- CHECK-NEXT:                                  ^~~~~~~
-- CHECK-NEXT:a percent sign is written %%
SELECT to_date('2021-07-04', f, '%F') FROM (VALUES ('%F'), ('%Y-%-b')) v(f);
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:8: runtime error: the date format '%Y-%-b' has the unknown code '%-b'
-- CHECK-NEXT:SELECT to_date('2021-07-04', f, '%F') FROM (VALUES ('%F'), ('%Y-%-b')) v(f);
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:a percent sign is written %%

-- Another engine's pattern gets its translation as a hint.
SELECT to_char(DATE '2021-07-04', 'Mon DD, YYYY HH12:MI AM');
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:35: bind error: the date format 'Mon DD, YYYY HH12:MI AM' has no % code
-- CHECK-NEXT:SELECT to_char(DATE '2021-07-04', 'Mon DD, YYYY HH12:MI AM');
-- CHECK-NEXT:                                  ^~~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:did you mean '%b %d, %Y %I:%M %p'?
SELECT to_timestamp('2021-07-04 09:15:00', 'yyyy-MM-dd HH:mm:ss');
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:44: bind error: the date format 'yyyy-MM-dd HH:mm:ss' has no % code
-- CHECK-NEXT:SELECT to_timestamp('2021-07-04 09:15:00', 'yyyy-MM-dd HH:mm:ss');
-- CHECK-NEXT:                                           ^~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:did you mean '%Y-%m-%d %H:%M:%S'?
SELECT to_char(DATE '2021-07-04', f) FROM (VALUES ('%Y'), ('YYYYMMDD')) v(f);
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:8: runtime error: the date format 'YYYYMMDD' has no % code
-- CHECK-NEXT:SELECT to_char(DATE '2021-07-04', f) FROM (VALUES ('%Y'), ('YYYYMMDD')) v(f);
-- CHECK-NEXT:       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
-- CHECK-NEXT:did you mean '%Y%m%d'?
SELECT to_char(DATE '2021-07-04', 'short');
-- CHECK-NEXT:{{.*}}date_formats.sql:[[@LINE-1]]:35: bind error: the date format 'short' has no % code
-- CHECK-NEXT:SELECT to_char(DATE '2021-07-04', 'short');
-- CHECK-NEXT:                                  ^~~~~~~
-- CHECK-NEXT:a format is written like '%Y-%m-%d %H:%M:%S'
